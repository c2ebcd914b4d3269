#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "io/file_bytes.hpp"

struct zip;

namespace graphdim::cli {

inline bool is_zip(const file_bytes& file) {
  return file.view.starts_with("PK\x03\x04") || file.view.starts_with("PK\x05\x06");
}

/// The members of a zip archive, read by libzip. Several threads may use it at once.
class zip_archive {
 public:
  /// Throws if it is damaged.
  explicit zip_archive(file_bytes file);

  const std::vector<std::string>& names() const { return names_; }
  /// Up to `count` bytes from the start of a member.
  file_bytes start_of(std::size_t member, std::size_t count);
  /// The member, checked against its checksum. The last one is kept, so asking again is free.
  file_bytes unpack(std::size_t member);
  /// Throws if the members together are beyond the limit on unpacking.
  void check_size() const;

 private:
  file_bytes read(std::size_t member, std::size_t count);

  file_bytes file_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::vector<std::string> names_;
  std::vector<std::size_t> sizes_;
  std::mutex mutex_;
  std::optional<std::size_t> last_member_;
  file_bytes last_bytes_;
};

}  // namespace graphdim::cli
