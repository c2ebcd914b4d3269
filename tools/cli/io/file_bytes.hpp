#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace graphdim::cli {

/// Read-only bytes. Copies share them.
struct file_bytes {
  std::string_view view;
  std::shared_ptr<const void> owner{};
  bool mapped = false;

  /// Gives back the memory behind a part that has been read. The part stays readable.
  void release(std::string_view part) const;
};

/// Maps a file, so that it need not fit in memory. "-" is standard input; a pipe is copied to a
/// temporary file first.
file_bytes map_file(const std::string& path);

/// Text in UTF-8 without a byte-order mark. Throws, naming the format, if the bytes are not text.
file_bytes as_text(file_bytes file);

}  // namespace graphdim::cli
