#include "io/text/records.hpp"

#include <algorithm>
#include <limits>

#include "io/text/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The offset of the line's CR or LF. Gives up just beyond the limit of a row.
std::size_t line_end(std::string_view bytes, std::size_t offset) {
  // In blocks, so that a file without LF is not searched to its end for every line.
  constexpr std::size_t block_size = 2048;
  const std::size_t give_up = std::min(bytes.size(), offset + max_row_bytes + 1);
  for (; offset < give_up; offset += block_size) {
    const std::string_view block = bytes.substr(offset, block_size);
    const std::size_t feed = block.find('\n');
    const std::size_t ending = std::min(feed, block.substr(0, feed).find('\r'));
    if (ending != nowhere) return offset + ending;
  }
  return give_up;
}

std::size_t after_ending(std::string_view bytes, std::size_t end) {
  return std::min(bytes.size(), end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1));
}

[[noreturn]] void refuse_long_row(std::size_t line) {
  fail("line ", line, " is beyond the limits of ", grouped(max_text_columns), " columns and ",
       grouped(max_row_bytes), " bytes a row");
}

}  // namespace

bool record::is_quoted(std::size_t i) const {
  return i < size() && cells[i].data() != raw.data() && raw[offset_in(raw, cells[i]) - 1] == '"';
}

std::string record::words(std::size_t i) const {
  const std::string_view cell = trimmed((*this)[i]);
  if (!is_quoted(i)) return std::string(cell);
  std::string plain;
  for (std::size_t at = 0; at < cell.size(); at += cell.substr(at).starts_with("\"\"") ? 2U : 1U)
    plain += cell[at];
  return plain;
}

std::size_t next_line(std::string_view bytes, std::size_t offset) {
  return after_ending(bytes, line_end(bytes, offset));
}

record_reader::record_reader(std::string_view bytes, char separator, std::size_t first_line,
                             quoting quotes)
    : bytes_(bytes),
      separator_(separator),
      other_separator_(separator == ' ' ? '\t' : separator),
      quotes_(quotes),
      line_(first_line) {}

std::size_t record_reader::skip_padding(std::size_t at) const {
  while (at < bytes_.size() && is_padding(bytes_[at])) ++at;
  return at;
}

bool record_reader::closes_cell(std::size_t quote) const {
  const std::size_t next = separator_ == ' ' ? quote + 1 : skip_padding(quote + 1);
  return next == bytes_.size() || is_separator(bytes_[next]) || bytes_[next] == '\n' ||
         bytes_[next] == '\r';
}

/// Passes over "", which stands for a quote inside a cell.
std::size_t record_reader::next_single_quote(std::size_t from, std::size_t end) const {
  const std::string_view range = bytes_.substr(0, end);
  std::size_t quote = range.find('"', from);
  while (quote != nowhere && range.substr(quote).starts_with("\"\""))
    quote = range.find('"', quote + 2);
  return quote;
}

/// Whether this line and the next, with quotes as letters, are rows of one width that hold numbers.
/// A quote that joined them would swallow points.
bool record_reader::is_like_next_line(std::size_t begin) const {
  const auto has_number = [](const record& row) {
    return std::ranges::any_of(
        row.cells, [](auto cell) { return parse_number(cell, '.') || parse_number(cell, ','); });
  };
  record_reader plain(bytes_.substr(begin), separator_, line_, quoting::none);
  record first;
  record second;
  return plain.read(first) && plain.read(second) && first.size() == second.size() &&
         has_number(first) && has_number(second);
}

/// `begin` and `end` are the row's start and the end of the line that holds `opening`.
std::size_t record_reader::find_closing_quote(std::size_t opening, std::size_t begin,
                                              std::size_t end, bool may_run_on) const {
  std::size_t quote = next_single_quote(opening + 1, end);
  if (quote != nowhere) {  // on its own line a cell may hold stray quotes, such as R's \"
    while (quote != nowhere && !closes_cell(quote)) quote = next_single_quote(quote + 1, end);
    return quote;
  }
  if (!may_run_on) return nowhere;
  quote = next_single_quote(end, std::min(bytes_.size(), begin + max_row_bytes));
  if (quote == nowhere || !closes_cell(quote)) return nowhere;
  const bool is_first_line = bytes_.substr(begin, opening - begin).find_first_of("\r\n") == nowhere;
  return is_first_line && is_like_next_line(begin) ? nowhere : quote;
}

/// Returns the end of the row.
std::size_t record_reader::split_row(std::size_t begin, record& row) {
  const char* const letters = bytes_.data();
  std::size_t end = line_end(bytes_, begin);
  bool may_quote = quotes_ != quoting::none;
  for (std::size_t at = begin;; ++at) {
    if (end - begin > max_row_bytes || row.size() == max_text_columns) refuse_long_row(row.line);
    while (at < end && is_padding(letters[at])) ++at;
    if (at == end && separator_ == ' ') return end;
    std::size_t closing = nowhere;
    if (may_quote && at < end && letters[at] == '"') {
      closing =
          find_closing_quote(at, begin, end, quotes_ == quoting::across_lines && !row.comment);
      may_quote = closing != nowhere;  // else every later quote would search the line again
    }
    if (closing != nowhere) {
      row.cells.emplace_back(letters + at + 1, closing - at - 1);
      for (; end < closing; ++line_) end = line_end(bytes_, after_ending(bytes_, end));
      at = closing + 1;
      while (at < end && !is_separator(letters[at])) ++at;
    } else {
      const std::size_t first = at;
      while (at < end && !is_separator(letters[at])) ++at;
      std::size_t last = at;
      while (last > first && is_padding(letters[last - 1])) --last;
      row.cells.emplace_back(letters + first, last - first);
    }
    if (at == end) return end;
  }
}

bool record_reader::read_any(record& row, std::size_t stop) {
  if (offset_ >= std::min(stop, bytes_.size())) return false;
  const std::size_t first = skip_padding(offset_);
  const char mark = first < bytes_.size() ? bytes_[first] : ' ';
  row.comment = mark == '#' || mark == '%' || mark == '@' || mark == '&';
  row.line = line_;
  row.cells.clear();
  const std::size_t end = split_row(offset_, row);
  row.raw = bytes_.substr(offset_, end - offset_);
  row.comment = row.comment && !is_spreadsheet_error(row[0]);
  offset_ = after_ending(bytes_, end);
  ++line_;
  return true;
}

bool record_reader::read(record& row, std::size_t stop) {
  while (read_any(row, stop))
    if (row.filled_size() > 0) return true;
  return false;
}

double stored_number(const record& row, std::size_t cell) {
  if (const auto value = parse_number(row[cell], '.')) return *value;
  if (kind_of_non_number(row[cell]) != cell_kind::missing)
    fail("line ", row.line, " holds ", in_quotes(row[cell]), ", which is not a number");
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace graphdim::cli
