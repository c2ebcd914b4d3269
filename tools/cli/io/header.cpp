#include "io/header.hpp"

#include <algorithm>
#include <functional>

#include "io/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

bool is_data(const table_sample& sample, const record& row) {
  if (row.comment && (sample.holds_numbers(0) || !row.could_be_named())) return false;
  const auto [numbers, others, far_out] = sample.summary(row);
  if (numbers.empty()) return false;
  if (row.comment) return row.size() == sample.reading().width && others.words == 0;
  return others.words == 0 ||
         (row.size() >= sample.width() && numbers.size() >= others.words + others.missing);
}

/// A point whose cells are all missing, unlike a padded title or dashes that stand for units.
bool is_missing_point(const table_sample& sample, const record& row) {
  const auto [numbers, others, far_out] = sample.summary(row);
  const bool is_title = &row == sample.rows().data() && row.filled_size() < sample.width();
  return !row.comment && row.size() >= sample.width() && numbers.empty() &&
         others.missing == others.total() && !is_title && row[sample.width() - 1] != "-";
}

/// Names can be numbers: pandas counts from 0, R quotes them, and spectra have wavelengths.
bool has_numbers_for_names(const table_sample& sample, const record& row) {
  const auto [names, others, far_out] = sample.summary(row);
  const std::size_t count = names.size();
  if (count == 0 || others.malformed > 0) return false;
  const auto rows_below = std::span(sample.usual_rows()).subspan(1);
  const auto ends_quoted = [](const record* other) { return other->raw.ends_with('"'); };
  const bool has_many_rows = rows_below.size() >= 9;
  if (has_many_rows && ends_quoted(&row) && row.raw.starts_with('"') &&
      std::ranges::none_of(rows_below, ends_quoted))
    return true;
  const bool rises = std::ranges::adjacent_find(names, std::greater_equal()) == names.end();
  const bool falls = std::ranges::adjacent_find(names, std::less_equal()) == names.end();
  if (has_many_rows && count >= 3 && far_out == count && (rises || falls)) return true;
  if (!rises || !std::ranges::all_of(names, is_whole)) return false;

  const bool counts_up = names.back() - names[0] == static_cast<double>(count - 1);
  const bool is_pandas = counts_up && names[0] == 0;
  if (others.words > 0)
    return sample.has_fractions() || others.words >= count || (counts_up && count > 2);
  if (others.missing > 0)
    return others.missing == 1 && row[0].empty() && (is_pandas || sample.has_fractions());
  if (row[0].empty()) return true;
  if (sample.has_fractions()) return is_pandas || count >= (counts_up && names[0] == 1 ? 4 : 6);
  require(!is_pandas || count != 2 || row.size() < sample.width(), "line ", row.line, " reads ",
          in_quotes(row.raw),
          ", which may be pandas' column names or a point; pass --header or --no-header");
  return is_pandas && count >= 2;
}

/// Whether a line one name short is R's header rather than a title.
bool begins_with_row_names(const table_sample& sample) {
  if (!sample.holds_numbers(0)) return true;
  std::vector<double> numbers;
  for (const record* row : sample.usual_rows()) {
    if (row->raw.starts_with('"') && !row->raw.ends_with('"')) return true;
    if (const auto value = sample.number((*row)[0])) numbers.push_back(*value);
  }
  std::ranges::sort(numbers);
  return std::ranges::all_of(numbers, is_whole) &&
         std::ranges::adjacent_find(numbers) == numbers.end();
}

void require_no_decimal_commas(const table_sample& sample, const record& row, std::size_t names) {
  const record& below = *sample.usual_rows()[0];
  const bool is_doubtful = sample.reading().separator == ',' && !row.comment &&
                           names * 2 == sample.width() && !sample.has_fractions() &&
                           sample.holds_numbers(0) && row.line + 1 == below.line &&
                           !below.raw.starts_with('"');
  require(!is_doubtful, "line ", row.line, " has ", counted(names, "name"), " but the rows have ",
          sample.width(),
          " cells, so the commas may be decimal marks; pass --separator comma if they separate "
          "cells, else save with semicolons and pass --separator semicolon");
}

}  // namespace

std::size_t first_data_row(const table_sample& sample, const read_options& options) {
  const std::span<const record> rows = sample.rows();
  const auto next_data_row = [&](std::size_t from) {
    while (from < rows.size() && !is_data(sample, rows[from])) ++from;
    return from;
  };
  std::size_t first = next_data_row(0);
  if (first == rows.size()) first = static_cast<std::size_t>(sample.usual_rows()[0] - rows.data());

  // Settings such as "rate,100" may stand above a header that is made of words.
  for (std::size_t i = first; i < rows.size() && !sample.number(rows[first][0]); ++i) {
    if (rows[i].comment || rows[i].size() < sample.width()) continue;
    const auto [numbers, others, far_out] = sample.summary(rows[i]);
    if (others.total() == 0) break;
    if (numbers.empty() && others.words > others.missing && next_data_row(i) < rows.size()) {
      first = next_data_row(i);
      break;
    }
  }

  const bool is_named = std::ranges::any_of(rows.first(first), [&](const record& row) {
    return !row.comment && row.size() >= sample.width() &&
           sample.count_different_names(row) >= std::max<std::size_t>(sample.width(), 3) - 1;
  });
  if (!is_named &&
      (options.header ? *options.header : has_numbers_for_names(sample, rows[first]))) {
    ++first;
    while (first < rows.size() && rows[first].comment && !is_data(sample, rows[first])) ++first;
  }
  while (first > 0 && is_missing_point(sample, rows[first - 1])) --first;
  return first;
}

const record* choose_header(const table_sample& sample, std::span<const record> above,
                            const read_options& options) {
  if (options.header == false) return nullptr;
  const std::size_t width = sample.width();
  const bool may_be_short = begins_with_row_names(sample);
  const record* best = nullptr;
  std::size_t most = 0;
  for (const record& row : above) {
    const std::vector<std::string> names = sample.names_in(row);
    if (!options.separator) require_no_decimal_commas(sample, row, names.size());
    const auto named = names.size() - static_cast<std::size_t>(std::ranges::count(names, ""));
    const bool is_short =
        may_be_short && !row.comment && named + 1 == width && named == names.size();
    const bool is_full = names.size() == width &&
                         (named + 1 >= width || 2 * named > width ||
                          (named > 1 && !names[width - 2].empty() && !names[width - 1].empty()));
    const bool has_plain_best = best != nullptr && !best->comment;
    if (!(is_full || is_short) || (row.comment && (has_plain_best || sample.has_number(row))))
      continue;
    // The row with most names wins. Of equals, names come after a title and right before units.
    const std::size_t different = sample.count_different_names(row);
    const bool is_units =
        has_plain_best && best->line + 1 == row.line && sample.reading().separator != ' ';
    if (!has_plain_best || different > most || (different == most && !is_units)) {
      best = &row;
      most = different;
    }
  }
  return best;
}

}  // namespace graphdim::cli
