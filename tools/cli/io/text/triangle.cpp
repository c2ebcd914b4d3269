#include "io/text/triangle.hpp"

#include <algorithm>
#include <graphdim/statistics/row_counter.hpp>
#include <string>
#include <utility>
#include <vector>

#include "io/text/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

using number_rows = std::vector<std::vector<double>>;

std::vector<double> numbers_in(const record& row, char decimal_mark) {
  std::vector<double> numbers;
  for (const std::string_view cell : row.cells)
    if (const auto value = parse_number(cell, decimal_mark); value && !row.comment)
      numbers.push_back(*value);
  return numbers;
}

struct triangle_start {
  const record* row;
  bool is_lower;
};

/// Up to two lines with numbers may stand above it: its size, and names.
std::optional<triangle_start> find_triangle(const dialect& reading) {
  constexpr std::size_t least_rows = 4;
  constexpr std::size_t most_above = 2;
  std::optional<triangle_start> start;
  std::size_t rows = 0;
  std::size_t seen = 0;
  std::size_t last_count = 0;
  for (const record* last = nullptr; const record& row : reading.sample) {
    const std::size_t count = numbers_in(row, reading.decimal_mark).size();
    if (count == 0) continue;
    const bool grows = count == last_count + 1;
    if (last == nullptr || (!grows && count + 1 != last_count)) {
      start.reset();
      rows = 1;
    } else if (!start || start->is_lower != grows) {
      start = {last, grows};
      rows = 2;
    } else {
      ++rows;
    }
    if (++seen > rows + most_above) return std::nullopt;
    last = &row;
    last_count = count;
  }
  return rows >= least_rows ? start : std::nullopt;
}

number_rows read_rows(std::string_view bytes, const dialect& reading, const triangle_start& start) {
  record_reader reader(bytes.substr(offset_in(bytes, start.row->raw)), reading.separator,
                       start.row->line);
  number_rows rows;
  for (record row; reader.read(row);) {
    std::vector<double> numbers = numbers_in(row, reading.decimal_mark);
    if (numbers.empty()) continue;
    if (!rows.empty()) {
      const std::size_t due = start.is_lower ? rows.back().size() + 1 : rows.back().size() - 1;
      require(numbers.size() == due, "line ", row.line, " has ", counted(numbers.size(), "number"),
              " where the triangle needs ", due);
    }
    rows.push_back(std::move(numbers));
  }
  return rows;
}

/// Leaves the distances alone, without row numbers and the diagonal.
void strip_edges(number_rows& rows, bool is_lower) {
  const auto drop_empty = [&] { std::erase_if(rows, [](const auto& row) { return row.empty(); }); };
  std::vector<double> firsts;
  firsts.reserve(rows.size());
  for (const auto& row : rows) firsts.push_back(row.front());
  // Points at whole steps along a line also give a first column that counts, but then every row
  // ends in the same number.
  const bool is_line = is_lower && rows[0].size() == 1 && std::ranges::all_of(rows, [&](auto& row) {
                         return row.back() == firsts[0];
                       });
  const bool has_names =
      !is_line && counts_rows(firsts) == row_counting::in_order && firsts[0] < firsts[1];
  if (has_names)
    for (auto& row : rows) row.erase(row.begin());
  drop_empty();
  const auto on_diagonal = [&](auto& row) { return is_lower ? row.end() - 1 : row.begin(); };
  if (std::ranges::all_of(rows, [&](auto& row) { return *on_diagonal(row) == 0; }))
    for (auto& row : rows) row.erase(on_diagonal(row));
  drop_empty();
}

}  // namespace

std::optional<table> read_triangle(std::string_view bytes, const dialect& reading,
                                   const read_options& options) {
  const auto start = find_triangle(reading);
  if (!start) return std::nullopt;
  require(options.is_distance_matrix, "has rows that ", start->is_lower ? "grow" : "shrink",
          " by one number each, like half a distance matrix; pass --input distances");
  number_rows rows = read_rows(bytes, reading, *start);
  strip_edges(rows, start->is_lower);
  require(!rows.empty() && (start->is_lower ? rows.front() : rows.back()).size() == 1,
          "is part of a triangle: its shortest row must hold one distance, or the diagonal's 0");
  const std::size_t n = rows.size() + 1;
  std::vector<double> square(n * n);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < rows[i].size(); ++j) {
      const std::size_t row = start->is_lower ? i + 1 : i;
      const std::size_t column = start->is_lower ? j : i + 1 + j;
      square[row * n + column] = square[column * n + row] = rows[i][j];
    }
  }
  return table_of(number_matrix(array_of(std::move(square), n)), {}, options);
}

}  // namespace graphdim::cli
