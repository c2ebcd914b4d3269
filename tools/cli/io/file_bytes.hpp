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

  file_bytes after(std::size_t offset) const { return {view.substr(offset), owner, mapped}; }
  /// Gives back the memory behind a part that has been read. The part stays readable.
  void release(std::string_view part) const;
};

/// Maps a file, so that it need not fit in memory. "-" is standard input; a pipe is copied to a
/// temporary file first.
file_bytes map_file(const std::string& path);

/// An unsigned number of up to 8 bytes, lowest first.
std::size_t little_endian(std::string_view bytes);

/// Converts from an encoding that iconv knows.
class text_decoder {
 public:
  explicit text_decoder(const char* encoding);
  /// Throws if the bytes are not valid.
  std::string to_utf8(std::string_view encoded);

 private:
  const char* encoding_;
  std::shared_ptr<void> converter_;
};

/// Text in UTF-8 without a byte-order mark. Throws, naming the format, if the bytes are not text.
file_bytes as_text(file_bytes file);

}  // namespace graphdim::cli
