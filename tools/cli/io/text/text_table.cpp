#include "io/text/text_table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/labels.hpp"
#include "io/text/cell.hpp"
#include "io/text/column_roles.hpp"
#include "io/text/text_body.hpp"
#include "io/text/triangle.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

void require_numbers(const text_body& body, const text_layout& layout, const table& result) {
  std::vector<std::size_t> faulty;
  for (const std::size_t column : result.kept_columns)
    if (body.faults[column].total() > 0) faulty.push_back(column);
  for (std::size_t row = 0; row < body.numbers.rows.size && !faulty.empty(); ++row) {
    for (const std::size_t column : faulty) {
      if (!std::isnan(body.numbers(row, column))) continue;
      const record found = find_row(layout, row);
      const std::size_t count = body.faults[column].total();
      fail("line ", found.line, " (row ", row + 1, "), ", result.file_columns.describe(column),
           found[column].empty()
               ? " is empty"
               : " holds " + in_quotes(found[column]) + ", which is not a finite number",
           count > 1 ? text("; the column has ", grouped(count), " such cells") : "",
           "; pass --skip-bad-rows to leave out such rows, or --exclude ",
           result.file_columns.argument(column), " to leave out the column",
           row == 0 && layout.names.empty() ? ", or --header if the line holds names" : "");
    }
  }
}

table read_text_table(const file_bytes& file, const read_options& options, const run_options& run) {
  dialect reading = find_dialect(file.view, options);
  if (auto distances = read_triangle(file.view, reading, options)) return std::move(*distances);
  const table_sample sample(std::move(reading));
  const text_layout layout = find_layout(file.view, sample, options);
  table result;
  result.file_columns = {sample.width(), layout.names};
  result.notes = layout.notes;
  const std::vector<column_wish> wishes = column_wishes(result.file_columns, options);

  body_request request{{}, {}, options.skip_bad_rows};
  for (std::size_t i = 0; i < sample.width(); ++i) {
    request.as_numbers.push_back(wishes[i] == column_wish::wanted ||
                                 (wishes[i] != column_wish::unwanted && !sample.holds_words(i)));
  }
  const bool has_labels = !options.labels.empty();
  if (has_labels) request.as_text.push_back(result.file_columns.find(options.labels));
  const bool wants_names = options.keep_row_names || options.transpose == true;
  if (wants_names) request.as_text.push_back(0);

  text_body body = read_body(file, layout, request, run);
  const std::size_t rows = body.numbers.rows.size;
  require(rows > 0, "has no rows of numbers");
  bool misjudged = false;  // a column that begins with words may turn to numbers
  for (std::size_t i = 0; i < sample.width(); ++i) {
    if (request.as_numbers[i] || wishes[i] == column_wish::unwanted) continue;
    if (!is_text_column(body.faults[i], rows)) request.as_numbers[i] = misjudged = true;
  }
  if (misjudged) body = read_body(file, layout, request, run);
  if (body.rows_like_comments > 0) {
    result.notes.push_back(
        {"rows-like-comments",
         text("Used ", counted(body.rows_like_comments, "row"),
              " whose name begins like a comment, with #, %, @ or &. Remove any that is one.")});
  }

  choose_coordinates(body, layout, wishes, options.transpose == true, result);
  if (!options.skip_bad_rows) require_numbers(body, layout, result);

  body.numbers.columns = body.numbers.columns.select(result.kept_columns);
  result.numbers = number_matrix(body.numbers);
  result.file_rows = rows + body.ragged.size();
  for (std::size_t row = 0, skipped = 0; row < rows && !body.ragged.empty(); ++row) {
    while (skipped < body.ragged.size() && body.ragged[skipped] <= row) ++skipped;
    result.kept_rows.push_back(row + skipped);
  }
  if (has_labels) result.labels = std::move(body.texts.front());
  const bool first_is_data = result.kept_columns[0] == 0;
  const bool first_is_names = sample.holds_words(0) || wishes[0] == column_wish::if_data ||
                              (!layout.names.empty() && layout.names[0].empty());
  if (wants_names && !first_is_data && first_is_names)
    result.row_names = std::move(body.texts.back());
  return result;
}

}  // namespace

file_part text_part(const file_bytes& file) {
  file_part part;
  part.read = [file](const read_options& options, const run_options& run) {
    return read_text_table(file, options, run);
  };
  part.read_labels = [file](const std::string& column, std::size_t rows) {
    return read_text_labels(file.view, column, rows);
  };
  return part;
}

}  // namespace graphdim::cli
