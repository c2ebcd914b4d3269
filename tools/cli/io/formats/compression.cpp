#include "io/formats/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {

void check_expansion(std::size_t packed, std::size_t unpacked) {
  require(unpacked <= free_expansion || unpacked / max_expansion <= packed, "unpacks to more than ",
          max_expansion, " times its size, which is the limit above ", grouped(free_expansion),
          " bytes; if you trust it, unpack it with gunzip or unzip");
}

file_bytes without_gzip(const file_bytes& file) {
  if (!is_gzip(file)) return file;
  constexpr int gzip_wrapper = 16;  // zlib adds this to the window's size to choose the format
  constexpr std::size_t block_size = 1U << 16U;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);

  byte_spool unpacked;
  std::string block(block_size, '\0');
  for (std::size_t used = 0;;) {
    const std::string_view packed = file.view.substr(used, block_size);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    require(status != Z_BUF_ERROR, "is a gzip file that is cut short");
    require(status == Z_OK || status == Z_STREAM_END,
            "is a damaged gzip file: ", stream.msg != nullptr ? stream.msg : zError(status));
    used += packed.size() - stream.avail_in;
    unpacked.append({block.data(), block.size() - stream.avail_out});
    check_expansion(used, unpacked.size());
    if (status != Z_STREAM_END) continue;
    const bool only_padding_follows = file.view.find_first_not_of('\0', used) == std::string::npos;
    if (only_padding_follows) break;
    inflateReset(&stream);
  }
  file.release(file.view);
  return std::move(unpacked).finish();
}

}  // namespace graphdim::cli
