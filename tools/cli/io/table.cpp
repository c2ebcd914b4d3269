#include "io/table.hpp"

#include <cmath>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <numeric>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

template <class Item>
void keep_only(std::vector<Item>& items, const std::vector<std::size_t>& positions) {
  if (items.empty()) return;
  std::vector<Item> kept;
  kept.reserve(positions.size());
  for (const std::size_t i : positions) kept.push_back(std::move(items[i]));
  items = std::move(kept);
}

}  // namespace

table table_of(const number_matrix& numbers, std::vector<std::string> names,
               const read_options& options) {
  table result;
  result.file_rows = numbers.rows();
  result.file_columns = {numbers.columns(), std::move(names)};
  result.kept_columns = chosen_columns(result.file_columns, options);
  if (!options.labels.empty())
    result.labels = numbers.labels(result.file_columns.find(options.labels));
  result.numbers = numbers.select_columns(result.kept_columns);
  return result;
}

void skip_bad_rows(table& input, const run_options& run) {
  constexpr std::size_t rows_per_task = 1024;
  const std::size_t rows = input.numbers.rows();
  std::vector<char> is_good(rows);
  parallel_for(rows, rows_per_task, run, "checking", [&](std::size_t row) {
    is_good[row] = input.numbers.find_bad_column(row) == input.numbers.columns() ? 1 : 0;
  });
  std::vector<std::size_t> good;
  for (std::size_t row = 0; row < rows; ++row)
    if (is_good[row] != 0) good.push_back(row);
  require(!good.empty(),
          "has a missing or non-numeric cell in every row; leave out the columns "
          "at fault with --exclude, which the same command without --skip-bad-rows names");
  if (good.size() == input.file_rows) return;
  input.numbers = input.numbers.select_rows(good);
  keep_only(input.labels, good);
  keep_only(input.row_names, good);
  keep_only(input.kept_rows, good);
  if (input.kept_rows.empty()) input.kept_rows = good;
  input.notes.push_back({"rows-skipped", text("Skipped ", grouped(input.file_rows - good.size()),
                                              " of ", counted(input.file_rows, "row"),
                                              " for missing or non-numeric cells.")});
}

void transpose(table& input) {
  require(input.numbers.rows() <= max_columns, "would have more columns than the limit of ",
          grouped(max_columns), " once transposed");
  input.numbers = input.numbers.transposed();
  keep_only(input.file_columns.names, input.kept_columns);
  std::swap(input.file_columns.names, input.row_names);
  input.file_rows = input.numbers.rows();
  input.file_columns.count = input.numbers.columns();
  input.kept_rows.clear();
  input.kept_columns.resize(input.file_columns.count);
  std::iota(input.kept_columns.begin(), input.kept_columns.end(), std::size_t{0});
}

void require_finite(const table& input) {
  for (std::size_t row = 0; row < input.numbers.rows(); ++row) {
    const std::size_t found = input.numbers.find_bad_column(row);
    if (found == input.numbers.columns()) continue;
    const std::size_t column = input.kept_columns[found];
    fail("row ", input.file_row(row) + 1, ", column ", column + 1, " (index [", input.file_row(row),
         ", ", column, "]) is ", std::isnan(input.numbers(row, found)) ? "NaN" : "infinite",
         "; pass --skip-bad-rows to leave out such rows");
  }
}

}  // namespace graphdim::cli
