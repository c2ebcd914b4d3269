#include "io/text/table_sample.hpp"

#include <algorithm>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

bool is_bare(std::string_view number) {
  return parse_count(number.substr(number.starts_with('-') ? 1 : 0)).has_value();
}

}  // namespace

table_sample::table_sample(dialect reading) : reading_(std::move(reading)) {
  const auto number = [&](auto cell) { return parse_number(cell, reading_.decimal_mark); };
  std::size_t filled = 1;
  for (const record& row : rows()) {
    if (row.comment) continue;
    filled = std::max(filled, row.filled_size());
    if (row.size() == reading_.width &&
        std::ranges::any_of(row.cells, [&](auto cell) { return number(cell).has_value(); }))
      usual_rows_.push_back(&row);
  }
  require(!usual_rows_.empty(), "has no rows of numbers with the decimal mark '",
          reading_.decimal_mark, "'");
  columns_.resize(std::min(filled, reading_.width));
  // Without the first two rows, which may be names, so that they can be compared with the rest.
  const std::size_t held_back = std::min<std::size_t>(2, usual_rows_.size() / 2);
  for (const record* row : std::span(usual_rows_).subspan(held_back)) {
    for (std::size_t i = 0; i < width(); ++i) {
      column& seen = columns_[i];
      const auto value = number((*row)[i]);
      if (!value && kind_of_non_number((*row)[i]) == cell_kind::text) ++seen.words;
      if (!value) continue;
      ++seen.numbers;
      if (!is_whole(*value)) ++seen.fractions;
      if (is_bare((*row)[i])) ++seen.bare;
      seen.letters += (*row)[i].size();
      seen.low = std::min(seen.low, *value);
      seen.high = std::max(seen.high, *value);
    }
  }
}

bool table_sample::has_fractions() const {
  return std::ranges::any_of(columns_, [](const column& seen) { return seen.fractions > 0; });
}

row_summary table_sample::summary(const record& row) const {
  constexpr std::size_t rows_for_a_range = 10;
  row_summary cells;
  std::size_t among_fractions = 0;
  const bool is_aligned = fits(row);
  for (std::size_t i = 0, end = is_aligned ? width() : row.filled_size(); i < end; ++i) {
    if (is_aligned && !holds_numbers(i)) continue;
    const auto value = parse_number(row[i], reading_.decimal_mark);
    if (!value) cells.others.count(row[i]);
    if (!value) continue;
    cells.numbers.push_back(*value);
    const column& seen = columns_[std::min(i, width() - 1)];
    const double margin = 2 * (seen.high - seen.low);
    const unsigned unlike = is_bare(row[i]) ? seen.numbers - seen.bare : seen.fractions;
    if (4 * unlike >= 3 * seen.numbers) ++among_fractions;
    cells.is_bare = cells.is_bare && is_bare(row[i]);
    cells.is_whole = cells.is_whole && is_whole(*value);
    cells.is_far = cells.is_far && usual_rows_.size() >= rows_for_a_range &&
                   (*value < seen.low - margin || *value > seen.high + margin);
    cells.is_short = cells.is_short && 2 * row[i].size() * seen.numbers < seen.letters;
  }
  cells.is_whole = cells.is_whole && 2 * among_fractions >= cells.numbers.size();
  return cells;
}

bool table_sample::is_named_row(const record& comment) const {
  if (!holds_words(0) || !fits(comment)) return false;
  const row_summary cells = summary(comment);
  return cells.numbers.size() > cells.others.words;
}

}  // namespace graphdim::cli
