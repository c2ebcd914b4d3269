#include "io/table_sample.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "io/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {

table_sample::table_sample(dialect reading)
    : reading_(std::move(reading)), columns_(reading_.width) {
  std::size_t filled = 1;
  for (const record& row : rows()) {
    if (row.comment) continue;
    if (row.size() == reading_.width && has_number(row)) usual_rows_.push_back(&row);
    filled = std::max(filled, row.filled_size());
  }
  require(!usual_rows_.empty(), "has no rows of numbers with the decimal mark '",
          reading_.decimal_mark, "'");
  columns_.resize(std::min(filled, reading_.width));
  // Without the first row, which may be a header, so that it can be compared with the rest.
  for (const record* row : std::span(usual_rows_).subspan(usual_rows_.size() > 1 ? 1 : 0))
    survey(*row);
}

void table_sample::survey(const record& row) {
  for (std::size_t i = 0; i < width(); ++i) {
    column& seen = columns_[i];
    if (const auto value = number(row[i])) {
      ++seen.numbers;
      seen.low = std::min(seen.low, *value);
      seen.high = std::max(seen.high, *value);
      has_fractions_ = has_fractions_ || !is_whole(*value);
    } else if (kind_of_non_number(row[i]) == cell_kind::text) {
      ++seen.words;
    }
  }
}

std::optional<double> table_sample::number(std::string_view cell) const {
  return parse_number(cell, reading_.decimal_mark);
}

bool table_sample::has_number(const record& row) const {
  for (std::size_t i = 0; i < row.size(); ++i)
    if (number(row[i])) return true;
  return false;
}

row_summary table_sample::summary(const record& row) const {
  row_summary cells;
  const bool is_aligned = row.size() >= width() && row.filled_size() <= width();
  for (std::size_t i = 0; i < (is_aligned ? width() : row.filled_size()); ++i) {
    if (is_aligned && !holds_numbers(i)) continue;
    if (const auto value = number(row[i])) {
      cells.numbers.push_back(*value);
      const column& seen = columns_[std::min(i, width() - 1)];
      const double margin = 2 * (seen.high - seen.low);
      if (*value < seen.low - margin || *value > seen.high + margin) ++cells.far_out;
    } else {
      cells.others.count(row[i]);
    }
  }
  return cells;
}

std::vector<std::string> table_sample::names_in(const record& row) const {
  record plain = row;
  if (row.comment) {
    std::string_view words = trimmed(row.raw).substr(1);
    if (words.starts_with("! FIELDS")) words.remove_prefix(8);
    if (words.starts_with('!') || words.find('"') != std::string_view::npos) return {};
    if (!record_reader(words, reading_.separator).read(plain)) return {};
  }
  std::vector<std::string> names(std::max(plain.filled_size(), std::min(plain.size(), width())));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = trimmed(plain[i]);
  return names;
}

std::size_t table_sample::count_different_names(const record& row) const {
  const std::vector<std::string> names = names_in(row);
  const std::set<std::string_view> different(names.begin(), names.end());
  return different.size() - different.count("");
}

}  // namespace graphdim::cli
