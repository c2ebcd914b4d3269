#include "io/file_bytes.hpp"

#include <iconv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::size_t spool_memory = 16'000'000;

void require_readable(bool holds) { require(holds, "cannot be read: ", std::strerror(errno)); }

file_bytes map_open_file(std::FILE* file, std::size_t size) {
  if (size == 0) return {};
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  require_readable(start != MAP_FAILED);
  return {{static_cast<const char*>(start), size},
          std::shared_ptr<void>(start, [size](void* mapping) { munmap(mapping, size); }),
          true};
}

file_bytes read_stream(std::FILE* stream) {
  byte_spool copy;
  std::string block(1'000'000, '\0');
  while (std::feof(stream) == 0) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), stream);
    require_readable(std::ferror(stream) == 0);
    copy.append({block.data(), size});
  }
  return std::move(copy).finish();
}

}  // namespace

void file_bytes::release(std::string_view part) const {
  if (!mapped) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(part.data()) % page;
  madvise(const_cast<char*>(part.data() - into_page), part.size() + into_page, MADV_DONTNEED);
}

file_bytes owned_bytes(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {*owner, owner};
}

file_bytes map_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"), std::fclose);
  struct stat status{};
  require_readable(file != nullptr && fstat(fileno(file.get()), &status) == 0);
  require(!S_ISDIR(status.st_mode), "is a folder; name the files in it");
  const bool is_stream = S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) ||
                         isatty(fileno(file.get())) == 1 || std::ftell(file.get()) > 0;
  return is_stream ? read_stream(file.get())
                   : map_open_file(file.get(), static_cast<std::size_t>(status.st_size));
}

void byte_spool::append(std::string_view bytes) {
  size_ += bytes.size();
  unwritten_ += bytes;
  if (unwritten_.size() > spool_memory) write_out();
}

void byte_spool::write_out() {
  if (!file_) {
    std::error_code no_folder;
    std::string name = std::filesystem::temp_directory_path(no_folder) / "graphdim-XXXXXX";
    if (!no_folder) file_.reset(fdopen(mkstemp(name.data()), "w+b"));
    require(file_ != nullptr, "needs a temporary file; set TMPDIR to a folder that can be written");
    unlink(name.c_str());
  }
  const std::size_t written = std::fwrite(unwritten_.data(), 1, unwritten_.size(), file_.get());
  require(written == unwritten_.size() && std::fflush(file_.get()) == 0,
          "needs more room for a temporary file than there is; set TMPDIR to a larger disk");
  unwritten_.clear();
}

file_bytes byte_spool::finish() && {
  if (!file_) return owned_bytes(std::move(unwritten_));
  write_out();
  return map_open_file(file_.get(), size_);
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

file_bytes without_byte_order_mark(file_bytes file) {
  if (file.view.starts_with("\xFF\xFE") || file.view.starts_with("\xFE\xFF"))
    file = owned_bytes(text_decoder("UTF-16").to_utf8(file.view));
  return file.view.starts_with("\xEF\xBB\xBF") ? file.after(3) : file;
}

}  // namespace graphdim::cli
