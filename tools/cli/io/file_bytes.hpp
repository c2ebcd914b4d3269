#pragma once

#include <cstddef>
#include <cstdio>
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

/// How far into a file the signs of its format are sought.
inline constexpr std::size_t signature_bytes = 4096;

inline bool looks_like_text(std::string_view bytes) {
  return bytes.substr(0, signature_bytes).find('\0') == std::string_view::npos;
}

file_bytes owned_bytes(std::string bytes);

/// Maps a file, so that it need not fit in memory. "-" is standard input.
file_bytes map_file(const std::string& path);

/// Collects a stream of any length: in memory while it is short, then in a temporary file.
class byte_spool {
 public:
  void append(std::string_view bytes);
  std::size_t size() const { return size_; }
  file_bytes finish() &&;

 private:
  void write_out();

  std::size_t size_ = 0;
  std::string unwritten_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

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

/// Removes any byte-order mark, and turns what it marks as UTF-16 into UTF-8.
file_bytes without_byte_order_mark(file_bytes file);

}  // namespace graphdim::cli
