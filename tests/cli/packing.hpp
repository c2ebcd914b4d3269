#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// gzip files and zip archives written in memory, right or wrong.

namespace graphdim::cli::testing {

inline std::string low_bytes(std::size_t value, unsigned count) {
  std::string bytes;
  for (unsigned i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

inline std::string gzipped(std::string_view bytes) {
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

struct zip_member {
  std::string name;
  std::string bytes;
  std::optional<std::size_t> claimed_size{};
};

/// Each member is the body of a gzip file, between its header of 10 bytes and its checksum and
/// size.
inline std::string zipped(const std::vector<zip_member>& members) {
  std::string archive;
  std::string directory;
  for (const auto& [name, bytes, claimed_size] : members) {
    const std::string gzip = gzipped(bytes);
    const std::string packed = gzip.substr(10, gzip.size() - 18);
    const std::string fields = low_bytes(20, 4) + low_bytes(Z_DEFLATED, 6) +
                               gzip.substr(gzip.size() - 8, 4) + low_bytes(packed.size(), 4) +
                               low_bytes(claimed_size.value_or(bytes.size()), 4) +
                               low_bytes(name.size(), 4);
    directory.append("PK\x01\x02").append(low_bytes(20, 2)).append(fields).append(10, '\0');
    directory.append(low_bytes(archive.size(), 4)).append(name);
    archive.append("PK\x03\x04").append(fields).append(name).append(packed);
  }
  const std::string count = low_bytes(members.size(), 2);
  return archive + directory + "PK\x05\x06" + low_bytes(0, 4) + count + count +
         low_bytes(directory.size(), 4) + low_bytes(archive.size(), 4) + low_bytes(0, 2);
}

}  // namespace graphdim::cli::testing
