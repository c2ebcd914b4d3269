#include "io/formats/zip_archive.hpp"

#include <zip.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/formats/compression.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

zip* open_zip(std::string_view bytes) {
  zip_error_t failure;
  zip_error_init(&failure);
  const std::unique_ptr<zip_error_t, void (*)(zip_error_t*)> closer(&failure, zip_error_fini);
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &failure);
  zip* const archive =
      source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &failure) : nullptr;
  if (archive != nullptr) return archive;
  zip_source_free(source);
  fail("is a zip archive, such as .npz, that is damaged or cut short: ",
       zip_error_strerror(&failure));
}

}  // namespace

zip_archive::zip_archive(file_bytes file)
    : file_(std::move(file)), archive_(open_zip(file_.view), zip_discard) {
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
  for (zip_uint64_t i = 0; i < count; ++i) {
    zip_stat_t member;
    require(zip_stat_index(archive_.get(), i, 0, &member) == 0 && member.name != nullptr,
            "is a damaged zip archive");
    names_.emplace_back(member.name);
    sizes_.push_back(member.size);
  }
}

void zip_archive::check_size() const {
  std::size_t total = 0;
  for (const std::size_t size : sizes_) {
    check_expansion(file_.view.size(), size);  // so that the sum cannot wrap round
    total += size;
    check_expansion(file_.view.size(), total);
  }
}

file_bytes zip_archive::read(std::size_t member, std::size_t count) {
  constexpr std::size_t block_size = 1U << 16U;
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
      zip_fopen_index(archive_.get(), member, 0), zip_fclose);
  if (!stream)
    fail("cannot unpack ", in_quotes(names_[member]), ": ", zip_strerror(archive_.get()));
  byte_spool unpacked;
  std::string block(std::min(count, block_size), '\0');
  while (unpacked.size() < count) {
    const zip_int64_t size =
        zip_fread(stream.get(), block.data(), std::min(block.size(), count - unpacked.size()));
    if (size < 0)
      fail("is damaged in ", in_quotes(names_[member]), ": ", zip_file_strerror(stream.get()));
    if (size == 0) break;
    unpacked.append({block.data(), static_cast<std::size_t>(size)});
  }
  return std::move(unpacked).finish();
}

file_bytes zip_archive::start_of(std::size_t member, std::size_t count) {
  const std::scoped_lock lock(mutex_);
  return read(member, std::min(count, sizes_[member]));
}

file_bytes zip_archive::unpack(std::size_t member) {
  const std::scoped_lock lock(mutex_);
  if (last_member_ == member) return last_bytes_;
  last_member_.reset();
  last_bytes_ = {};
  // Asking for a byte more reaches the end, where libzip checks the sum, or shows a false size.
  last_bytes_ = read(member, sizes_[member] + 1);
  require(last_bytes_.view.size() == sizes_[member], "is damaged: ", in_quotes(names_[member]),
          " does not have the size that the archive claims");
  last_member_ = member;
  file_.release(file_.view);
  return last_bytes_;
}

}  // namespace graphdim::cli
