#include "io/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "io/data_file.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

namespace fs = std::filesystem;

/// The names of unfinished files, for the signal handler.
std::array<std::atomic<const char*>, 8> drafts{};

void replace_draft(const char* old_name, const char* new_name) {
  for (auto& slot : drafts) {
    const char* expected = old_name;
    if (slot.compare_exchange_strong(expected, new_name)) return;
  }
}

void on_interrupt(int signal) {
  for (const auto& slot : drafts)
    if (const char* const name = slot) unlink(name);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Those of the file that is replaced, else what the user's umask gives a new one.
mode_t permissions_for(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) == 0) return status.st_mode & 0777U;
  const mode_t mask = umask(0);
  umask(mask);
  return 0666U & ~mask;
}

/// The first bytes of a regular file, or nothing.
std::string start_of(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return {};
  std::string start(signature_bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), std::ssize(start));
  start.resize(static_cast<std::size_t>(file.gcount()));
  return start;
}

void require_place_for_text(const fs::path& path) {
  const bool is_named_as_data = is_one_of(
      path.extension().string(), {".npy", ".npz", ".safetensors", ".mtx", ".ply", ".gz", ".pt",
                                  ".pth", ".h5", ".h5ad", ".hdf5", ".parquet", ".mat", ".xlsx"});
  if (is_named_as_data) {
    throw usage_error("the output is text, which does not belong in ", path.string(),
                      "; choose another name after -o");
  }
  if (!looks_like_text(start_of(path)))
    throw usage_error("the output would replace the binary file ", path.string(),
                      " with text; choose another name after -o");
}

}  // namespace

void require_not_an_input(const fs::path& path, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : file_name(input).path, ignored))
      throw usage_error("the output ", path.string(),
                        " would replace an input; choose another name");
  }
}

void require_not_from_wildcard(const std::string& output, const std::string& next_argument) {
  const std::string start = start_of(output);
  const bool holds_results = start.starts_with("file,") || start.starts_with("{\"");
  if (start.empty() || holds_results ||
      fs::path(output).extension() != fs::path(next_argument).extension())
    return;
  try {
    data_file(file_name(output)).read_single({.skip_bad_rows = true, .columns = {"-"}});
  } catch (const error&) {
    return;
  }
  throw usage_error("the output ", output,
                    " holds data, as if a wildcard followed -o; choose another name, or remove it");
}

output_file::output_file(const std::string& path, const std::vector<std::string>& inputs,
                         output_kind kind)
    : name_(path.empty() || path == "-" ? "standard output" : path), path_(path) {
  if (path.empty() || path == "-") {
    stream_ = stdout;
    return;
  }
  require_not_an_input(path_, inputs);
  if (kind == output_kind::text) require_place_for_text(path_);
  std::error_code ignored;
  if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
    stream_ = std::fopen(path.c_str(), "wb");  // a pipe or a device cannot be replaced
    require_written(stream_ != nullptr);
    return;
  }
  if (fs::exists(path_, ignored)) {
    require_written(access(path.c_str(), W_OK) == 0);
    path_ = fs::canonical(path_);  // write through a link
  }
  draft_ = path_.parent_path() / ".graphdim-XXXXXX";
  const int descriptor = mkstemp(draft_.data());
  require_written(descriptor >= 0);
  replace_draft(nullptr, draft_.c_str());
  fchmod(descriptor, permissions_for(path_));
  stream_ = fdopen(descriptor, "wb");
}

output_file::~output_file() {
  if (stream_ != nullptr && !is_standard_output()) std::fclose(stream_);
  if (!draft_.empty()) unlink(draft_.c_str());
  forget_draft();
}

void output_file::write(std::string_view bytes) {
  require_written(std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size());
}

void output_file::flush() { require_written(std::fflush(stream_) == 0); }

void output_file::commit() {
  flush();
  if (draft_.empty()) return;
  require_written(fsync(fileno(stream_)) == 0 && std::rename(draft_.c_str(), path_.c_str()) == 0);
  forget_draft();
}

void output_file::require_written(bool holds) const {
  if (!holds) throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
}

void output_file::forget_draft() {
  replace_draft(draft_.c_str(), nullptr);
  draft_.clear();
}

void remove_drafts_on_interrupt() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit then fails the write, like a full disk
}

}  // namespace graphdim::cli
