#include "io/table.hpp"

#include <algorithm>
#include <cmath>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <numeric>
#include <utility>

#include "io/counters.hpp"
#include "io/npy.hpp"
#include "io/records.hpp"
#include "io/text_table.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// An array has no names to go by and people save it with care, so every column stays.
table read_array_table(const file_bytes& file, const read_options& options) {
  table result;
  result.numbers = read_npy(file);
  result.file_rows = result.numbers.rows.size;
  result.file_columns.count = result.numbers.columns.size;
  const std::vector<column_wish> wishes = column_wishes(result.file_columns, options);
  for (std::size_t i = 0; i < wishes.size(); ++i)
    if (wishes[i] != column_wish::unwanted) result.kept_columns.push_back(i);
  if (!options.label_column.empty()) {
    const std::size_t column = result.file_columns.find(options.label_column);
    for (std::size_t row = 0; row < result.file_rows; ++row)
      result.labels.push_back(shortest(result.numbers(row, column)));
  }
  if (wishes.size() > 1 && wishes[0] == column_wish::if_data && !options.transpose &&
      role_of(result.numbers, 0, "", false) == column_role::row_numbers) {
    result.notes.push_back({"doubtful-column",
                            "Used column 1, which counts the rows; pass --exclude 1 if it is not "
                            "a coordinate."});
  }
  return result;
}

std::size_t first_bad_column(const array& numbers, std::size_t row) {
  std::size_t column = 0;
  while (column < numbers.columns.size && std::isfinite(numbers(row, column))) ++column;
  return column;
}

template <class Item>
void keep_only(std::vector<Item>& items, const std::vector<std::size_t>& positions) {
  if (items.empty()) return;
  std::vector<Item> kept;
  kept.reserve(positions.size());
  for (const std::size_t i : positions) kept.push_back(std::move(items[i]));
  items = std::move(kept);
}

void skip_bad_rows(table& input, const run_options& run) {
  const std::size_t rows = input.numbers.rows.size;
  std::vector<char> is_good(rows);
  detail::parallel_for(rows, 1024, run, "checking", [&](std::size_t row) {
    is_good[row] = first_bad_column(input.numbers, row) == input.numbers.columns.size ? 1 : 0;
  });
  std::vector<std::size_t> good;
  for (std::size_t row = 0; row < rows; ++row)
    if (is_good[row] != 0) good.push_back(row);
  require(!good.empty(),
          "has a missing or non-numeric cell in every row; leave out the columns "
          "at fault with --exclude, which the same command without --skip-bad-rows names");
  if (good.size() == input.file_rows) return;
  input.numbers.rows = input.numbers.rows.select(good);
  keep_only(input.labels, good);
  keep_only(input.row_names, good);
  keep_only(input.kept_rows, good);
  if (input.kept_rows.empty()) input.kept_rows = good;
  input.notes.push_back({"rows-skipped", text("Skipped ", grouped(input.file_rows - good.size()),
                                              " of ", counted(input.file_rows, "row"),
                                              " for missing or non-numeric cells.")});
}

void transpose(table& input) {
  require(input.numbers.rows.size <= max_columns, "would have more columns than the limit of ",
          grouped(max_columns), " once transposed");
  std::swap(input.numbers.rows, input.numbers.columns);
  keep_only(input.file_columns.names, input.kept_columns);
  std::swap(input.file_columns.names, input.row_names);
  input.file_rows = input.numbers.rows.size;
  input.file_columns.count = input.numbers.columns.size;
  input.kept_rows.clear();
  input.kept_columns.resize(input.file_columns.count);
  std::iota(input.kept_columns.begin(), input.kept_columns.end(), std::size_t{0});
}

}  // namespace

table read_table(const file_bytes& file, const read_options& options, const run_options& run) {
  table result =
      is_npy(file) ? read_array_table(file, options) : read_text_table(as_text(file), options, run);
  if (result.kept_columns.empty()) {
    std::string reasons;
    for (const note& remark : result.notes) reasons += " " + remark.text;
    fail("has no column of numbers to use.", reasons);
  }
  result.numbers.columns = result.numbers.columns.select(result.kept_columns);
  if (options.skip_bad_rows) skip_bad_rows(result, run);
  if (options.transpose) transpose(result);
  return result;
}

void require_finite(const table& input) {
  for (std::size_t row = 0; row < input.numbers.rows.size; ++row) {
    const std::size_t found = first_bad_column(input.numbers, row);
    if (found == input.numbers.columns.size) continue;
    const std::size_t column = input.kept_columns[found];
    fail("row ", input.file_row(row) + 1, ", column ", column + 1, " (index [", input.file_row(row),
         ", ", column, "]) is ", std::isnan(input.numbers(row, found)) ? "NaN" : "infinite",
         "; pass --skip-bad-rows to leave out such rows");
  }
}

std::vector<std::string> read_labels(const file_bytes& file, std::size_t rows) {
  std::vector<std::string> labels;
  if (is_npy(file)) {
    labels = read_npy_labels(file);
  } else {
    const file_bytes words = as_text(file);
    const std::string_view first = words.view.substr(0, next_line(words.view, 0));
    const std::size_t mark = first.find_first_of(",;\t");
    record_reader reader(words.view, mark == std::string_view::npos ? '\t' : first[mark]);
    for (record row; reader.read(row);) labels.emplace_back(trimmed(row[row.size() - 1]));
    if (labels.size() == rows + 1) labels.erase(labels.begin());
  }
  require(labels.size() == rows, "holds ", counted(labels.size(), "label"), " for ",
          counted(rows, "row"));
  return labels;
}

}  // namespace graphdim::cli
