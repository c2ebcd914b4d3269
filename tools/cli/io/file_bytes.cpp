#include "io/file_bytes.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>
#include <vector>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

using open_file = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void require_readable(bool holds) { require(holds, "cannot be read: ", std::strerror(errno)); }

open_file copy_to_temporary(std::FILE* stream) {
  std::string name = std::filesystem::temp_directory_path() / "graphdim-XXXXXX";
  open_file copy(fdopen(mkstemp(name.data()), "w+b"), std::fclose);
  require(copy != nullptr, "cannot make the temporary file ", name, "; set TMPDIR");
  unlink(name.c_str());
  std::vector<char> block(std::size_t{1} << 20U);
  while (std::feof(stream) == 0) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), stream);
    require_readable(std::ferror(stream) == 0);
    require(std::fwrite(block.data(), 1, size, copy.get()) == size && std::fflush(copy.get()) == 0,
            "there is no room for a temporary copy at ", name, "; set TMPDIR");
  }
  return copy;
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> other_formats{{
    {"PK\x03\x04", "a zip archive, such as .npz, .xlsx or .pt; save one array as .npy or CSV"},
    {"\x1F\x8B", "compressed with gzip; pipe it in: gzip -dc FILE | graphdim estimate -"},
    {"\x89HDF", "HDF5, such as .h5ad; save one array as .npy or CSV"},
    {"PAR1\x15", "Parquet; save it as .npy or CSV"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"},
    {"MATLAB 5.0", "a MATLAB file; save one array as CSV"},
    {"\x80\x04\x95", "a Python pickle; save one array with numpy.save"},
}};

}  // namespace

void file_bytes::release(std::string_view part) const {
  if (!mapped) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(part.data()) % page;
  madvise(const_cast<char*>(part.data() - into_page), part.size() + into_page, MADV_DONTNEED);
}

file_bytes map_file(const std::string& path) {
  open_file file(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
                 std::fclose);
  struct stat status{};
  require_readable(file != nullptr && fstat(fileno(file.get()), &status) == 0);
  require(!S_ISDIR(status.st_mode), "is a folder; name the files in it");
  const bool is_stream = S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) ||
                         isatty(fileno(file.get())) == 1 || std::ftell(file.get()) > 0;
  if (is_stream) {
    file = copy_to_temporary(file.get());
    require_readable(fstat(fileno(file.get()), &status) == 0);
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  require(size > 0, "is empty");
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  require_readable(start != MAP_FAILED);
  return {{static_cast<const char*>(start), size},
          std::shared_ptr<void>(start, [size](void* mapping) { munmap(mapping, size); }),
          true};
}

std::size_t little_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;)
    value = value << 8U | static_cast<unsigned char>(bytes[i]);
  return value;
}

text_decoder::text_decoder(const char* encoding) : encoding_(encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  require(reinterpret_cast<std::intptr_t>(converter) != -1, "holds ", encoding,
          ", which this system cannot convert");
  converter_ = {converter, iconv_close};
}

std::string text_decoder::to_utf8(std::string_view encoded) {
  std::string narrow(encoded.size() / 2 * 3, '\0');  // two bytes become three at most
  char* from = const_cast<char*>(encoded.data());    // iconv does not write to it
  char* to = narrow.data();
  std::size_t unread = encoded.size();
  std::size_t room = narrow.size();
  iconv(static_cast<iconv_t>(converter_.get()), &from, &unread, &to, &room);
  require(unread == 0, "is not valid ", encoding_, "; save it as UTF-8");
  narrow.resize(narrow.size() - room);
  return narrow;
}

file_bytes as_text(file_bytes file) {
  for (const auto& [signature, advice] : other_formats)
    require(!file.view.starts_with(signature), "is ", advice);
  if (file.view.starts_with("\xFF\xFE") || file.view.starts_with("\xFE\xFF")) {
    const auto narrow = std::make_shared<std::string>(text_decoder("UTF-16").to_utf8(file.view));
    file = {*narrow, narrow};
  }
  if (file.view.starts_with("\xEF\xBB\xBF")) file.view.remove_prefix(3);
  require(file.view.substr(0, 4096).find('\0') == std::string_view::npos,
          "holds NUL bytes, so it is neither a .npy array nor a table in UTF-8");
  return file;
}

}  // namespace graphdim::cli
