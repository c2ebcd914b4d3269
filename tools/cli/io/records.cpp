#include "io/records.hpp"

#include <algorithm>
#include <new>

#include "io/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {

std::size_t next_line(std::string_view bytes, std::size_t offset) {
  // In blocks, so that a file without LF is not searched to its end for every line.
  constexpr std::size_t block_size = 2048;
  const std::size_t give_up = std::min(bytes.size(), offset + max_row_bytes + 1);
  for (; offset < give_up; offset += block_size) {
    const std::string_view block = bytes.substr(offset, block_size);
    const std::size_t feed = block.find('\n');
    const std::size_t ending = std::min(feed, block.substr(0, feed).find('\r'));
    if (ending == std::string_view::npos) continue;
    return offset + ending + (bytes.substr(offset + ending).starts_with("\r\n") ? 2 : 1);
  }
  return give_up;
}

record_reader::record_reader(std::string_view bytes, char separator, std::size_t first_line)
    : bytes_(bytes), by_spaces_(separator == ' '), line_(first_line) {
  csv_init(&parser_, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
  csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser_, 4096);
}

bool record_reader::read(record& row, std::size_t stop) {
  row_ = &row;
  while (offset_ < std::min(stop, bytes_.size())) {
    const std::size_t begin = offset_;
    const std::size_t first = std::min(bytes_.find_first_not_of(" \t", begin), bytes_.size() - 1);
    row.line = line_;
    row.comment = bytes_[first] == '#' || bytes_[first] == '%' || bytes_[first] == '@';
    row.letters_.clear();
    row.ends_.clear();
    row_ended_ = false;
    do {
      if (offset_ == bytes_.size()) fail("line ", row.line, " opens a quote that never closes");
      feed_line();
      if (offset_ - begin > max_row_bytes || row.size() > max_text_columns) {
        fail("line ", row.line, " is beyond the limits of ", grouped(max_text_columns),
             " columns and ", grouped(max_row_bytes), " bytes a row, or a quote never closes");
      }
      if (row.comment && !row_ended_) csv_fini(&parser_, on_cell, on_row_end, this);
    } while (!row_ended_);
    row.raw = bytes_.substr(begin, offset_ - begin);
    while (row.raw.ends_with('\n') || row.raw.ends_with('\r')) row.raw.remove_suffix(1);
    row.comment = row.comment && !is_spreadsheet_error(row[0]);
    if (row.size() > 0 && row.ends_.back() > 0) return true;
  }
  return false;
}

void record_reader::feed_line() {
  const std::size_t end = next_line(bytes_, offset_);
  std::string_view line = bytes_.substr(offset_, end - offset_);
  offset_ = end;
  ++line_;
  if (by_spaces_ && line.find('\t') != std::string_view::npos) {
    untabbed_ = line;
    std::ranges::replace(untabbed_, '\t', ' ');
    line = untabbed_;
  }
  // Room for the cells, which hold at most what libcsv is fed.
  row_->letters_.resize(row_->letters_.size() + line.size() + 1);
  const auto feed = [&](std::string_view part) {
    if (csv_parse(&parser_, part.data(), part.size(), on_cell, on_row_end, this) != part.size())
      throw std::bad_alloc();  // the only failure outside libcsv's strict mode
  };
  feed(line);
  if (!line.ends_with('\n') && !line.ends_with('\r')) feed("\n");
}

void record_reader::on_cell(void* letters, std::size_t size, void* reader) {
  const auto& self = *static_cast<record_reader*>(reader);
  record& row = *self.row_;
  if ((letters == nullptr && self.by_spaces_) || row.size() > max_text_columns) return;
  const std::size_t used = row.ends_.empty() ? 0 : row.ends_.back();
  std::copy_n(static_cast<const char*>(letters), size, row.letters_.data() + used);
  row.ends_.push_back(used + size);
}

void record_reader::on_row_end(int /*ending*/, void* reader) {
  static_cast<record_reader*>(reader)->row_ended_ = true;
}

}  // namespace graphdim::cli
