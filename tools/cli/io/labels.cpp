#include "io/labels.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "io/text/cell.hpp"
#include "io/text/records.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

using cell_rows = std::vector<std::vector<std::string>>;

/// Empty unless all rows have one width. The first may be one short, as R writes a header.
cell_rows rows_split_by(std::string_view bytes, char separator) {
  cell_rows rows;
  record_reader reader(bytes, separator);
  for (record row; reader.read(row);) {
    if (rows.size() == 1 && rows[0].size() + 1 == row.size()) rows[0].emplace(rows[0].begin());
    if (!rows.empty() && rows[0].size() != row.size()) return {};
    std::vector<std::string>& cells = rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) cells.push_back(row.words(i));
  }
  const auto ends_empty = [](const auto& cells) { return cells.back().empty(); };
  while (!rows.empty() && rows[0].size() > 2 && std::ranges::all_of(rows, ends_empty))
    for (std::vector<std::string>& cells : rows) cells.pop_back();  // a trailing separator
  return rows;
}

/// An empty line among labels is a missing one, unless there are enough without it.
cell_rows one_label_a_line(std::string_view bytes, std::size_t expected) {
  cell_rows rows;
  record_reader reader(bytes, '\0');
  std::size_t written = 0;  // up to the last line that is not blank; pandas writes "" for no label
  for (record row; reader.read_any(row);) {
    const bool is_blank = trimmed(row.raw).empty();
    if (!rows.empty() || !is_blank) rows.push_back({row.words(0)});
    if (!is_blank) written = rows.size();
  }
  rows.resize(written);
  const auto is_empty = [](const std::vector<std::string>& row) { return row[0].empty(); };
  if (rows.size() > expected + 1) std::erase_if(rows, is_empty);
  return rows;
}

/// A label may hold spaces and commas, so a separator counts only if it splits all rows alike.
cell_rows split_labels(std::string_view bytes, std::size_t expected) {
  for (const char separator : std::string_view(bytes.starts_with('"') ? "\t,; " : "\t,;")) {
    cell_rows rows = rows_split_by(bytes, separator);
    if (!rows.empty() && rows[0].size() > 1) return rows;
  }
  return one_label_a_line(bytes, expected);
}

std::vector<std::string> column_of(const cell_rows& rows, std::size_t column, std::size_t first) {
  std::vector<std::string> cells;
  for (std::size_t i = first; i < rows.size(); ++i) cells.push_back(rows[i][column]);
  return cells;
}

bool are_all_different(const std::vector<std::string>& cells) {
  return std::unordered_set<std::string_view>(cells.begin(), cells.end()).size() == cells.size();
}

/// For each row of the table its place in the list. Empty unless every row is found by name.
/// Numbers do not count as names: pandas gives the same ones to rows that are unrelated.
std::vector<std::size_t> places_by_name(const table& input, const label_list& list) {
  if (input.row_names.empty() || parse_number(input.row_names[0], '.')) return {};
  std::unordered_map<std::string_view, std::size_t> place_of;
  for (std::size_t i = 0; i < list.row_names.size(); ++i) place_of.emplace(list.row_names[i], i);
  std::vector<std::size_t> places;
  for (const std::string& name : input.row_names) {
    const auto found = place_of.find(name);
    if (found == place_of.end()) return {};
    places.push_back(found->second);
  }
  return places;
}

}  // namespace

label_list read_text_labels(std::string_view bytes, const std::string& column, std::size_t rows) {
  const cell_rows cells = split_labels(bytes, rows);
  require(!cells.empty(), "holds no labels");
  const bool names_column = !column.empty() && std::ranges::count(cells[0], column) > 0 &&
                            (cells.size() != rows || !parse_number(column, '.'));
  const bool has_unnamed_index = cells[0].size() > 1 && cells[0][0].empty();
  const std::size_t first = names_column || has_unnamed_index || cells.size() == rows + 1 ? 1 : 0;
  column_names columns{cells[0].size()};
  if (first == 1) columns.names = cells[0];

  label_list list;
  if (columns.count > 1) list.row_names = column_of(cells, 0, first);
  if (!are_all_different(list.row_names)) list.row_names.clear();
  const std::size_t first_choice = list.row_names.empty() ? 0 : 1;
  if (column.empty() && columns.count - first_choice > 1) {
    std::vector<std::string> choices;
    for (std::size_t i = first_choice; i < columns.count; ++i)
      choices.push_back(columns.argument(i));
    fail("has the columns ", listed(choices),
         "; say which holds the labels, as in --group-by FILE:", choices[0]);
  }
  list.labels = column_of(cells, column.empty() ? first_choice : columns.find(column), first);
  return list;
}

void attach_labels(table& input, const label_list& list) {
  const std::vector<std::size_t> places = places_by_name(input, list);
  require(!places.empty() || list.labels.size() == input.file_rows, "holds ",
          counted(list.labels.size(), "label"), " for ", counted(input.file_rows, "row"));
  for (std::size_t row = 0; row < input.numbers.rows(); ++row)
    input.labels.push_back(list.labels[places.empty() ? input.file_row(row) : places[row]]);
}

}  // namespace graphdim::cli
