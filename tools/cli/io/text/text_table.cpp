#include "io/text/text_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/labels.hpp"
#include "io/text/cell.hpp"
#include "io/text/column_roles.hpp"
#include "io/text/text_body.hpp"
#include "io/text/triangle.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// A few numbers among words are labels, such as "1e5" among hashes. More are data with faults.
bool is_text_column(const non_numbers& faults, std::size_t rows) {
  return faults.words > 4 * (rows - faults.words - faults.missing);
}

/// pandas and R leave the levels of an index unnamed, at the start of the header.
std::size_t count_index_columns(const column_names& columns) {
  const auto named =
      std::ranges::find_if_not(columns.names, [](auto& name) { return name.empty(); });
  return named == columns.names.end() ? 0 : static_cast<std::size_t>(named - columns.names.begin());
}

/// Decides which columns are coordinates.
class column_sorter {
 public:
  column_sorter(const text_body& body, const column_names& columns, table& result)
      : body_(body), columns_(columns), result_(result) {}

  void sort(const std::vector<column_wish>& wishes, bool is_transposed, bool are_names_sure) {
    std::vector<std::pair<std::size_t, column_role>> roles;
    const std::size_t index_columns = count_index_columns(columns_);
    for (std::size_t i = 0; i < columns_.count; ++i) {
      if (wishes[i] == column_wish::unwanted) continue;
      const bool is_index = i < index_columns;
      const bool is_chosen = wishes[i] == column_wish::wanted;
      if (!is_chosen && body_.faults[i].missing == rows()) {
        left_out_["without values"].push_back(i);
      } else if (!is_chosen && is_text_column(body_.faults[i], rows())) {
        left_out_[is_index ? "row names" : "text"].push_back(i);
      } else if (wishes[i] == column_wish::if_data) {
        roles.emplace_back(i,
                           role_of(body_.numbers, i, {columns_.name(i), is_index, are_names_sure}));
      } else {
        roles.emplace_back(i, column_role::data);
      }
    }
    const auto with_role = [&](column_role role) {
      return std::ranges::count(roles, role, &std::pair<std::size_t, column_role>::second);
    };
    const bool are_ranks = with_role(column_role::permutation) > 1;
    // Counting may be all the data there is, as on a line of whole numbers.
    const bool all_count =
        roles.size() == columns_.count &&
        with_role(column_role::row_numbers) + with_role(column_role::rising_whole) ==
            std::ssize(roles);
    for (const auto& [column, role] : roles) {
      const bool is_data = all_count || (is_transposed && column > 0) ||
                           (are_ranks && role == column_role::permutation);
      place(column, is_data ? column_role::data : role);
    }
    for (const auto& [reason, columns] : left_out_) note_left_out(reason, columns);
  }

 private:
  std::size_t rows() const { return body_.numbers.rows.size; }

  void place(std::size_t column, column_role role) {
    const auto doubt = [&](std::string_view finding) {
      return text(columns_.describe(column), finding, "; pass --exclude ",
                  columns_.argument(column), " if it is not a coordinate");
    };
    const char* const way_to_keep =
        ", or name the coordinates with --columns (--columns - takes all)";
    switch (role) {
      case column_role::row_names:
        return left_out_["row names"].push_back(column);
      case column_role::row_numbers:
      case column_role::permutation:
        return left_out_["row numbers"].push_back(column);
      case column_role::identifiers:
        return left_out_["identifiers"].push_back(column);
      case column_role::time:
        return left_out_["time"].push_back(column);
      case column_role::unnamed:
        fail(doubt(" has no name, as an index has, but holds fractions"), way_to_keep);
      case column_role::rising_whole:
        fail(doubt(" holds whole numbers that only rise or fall, as row numbers and times do"),
             way_to_keep);
      case column_role::evenly_spaced:
        result_.notes.push_back(
            {"doubtful-column", "Used " + doubt(", which is evenly spaced") + "."});
        break;
      case column_role::labels:
        result_.notes.push_back(
            {"doubtful-column", "Used " + doubt(", which may be labels") + "."});
        break;
      case column_role::data:
        break;
    }
    result_.kept_columns.push_back(column);
  }

  void note_left_out(std::string_view reason, const std::vector<std::size_t>& columns) {
    std::vector<std::string> described;
    described.reserve(columns.size());
    for (const std::size_t column : columns) described.push_back(columns_.describe(column));
    result_.notes.push_back(
        {"columns-left-out",
         text("Left out ", listed(described), ": ", reason, ".",
              reason == "row numbers" || reason == "time" ? " --columns overrides this." : "")});
  }

  const text_body& body_;
  const column_names& columns_;
  table& result_;
  std::map<std::string_view, std::vector<std::size_t>> left_out_;
};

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

  column_sorter(body, result.file_columns, result)
      .sort(wishes, options.transpose == true, !layout.may_be_prose);
  if (!options.skip_bad_rows) require_numbers(body, layout, result);

  if (result.kept_columns.empty()) {
    std::string reasons;
    for (const note& remark : result.notes) reasons += " " + remark.text;
    fail("has no column of numbers to use.", reasons);
  }
  body.numbers.columns = body.numbers.columns.select(result.kept_columns);
  result.numbers = number_matrix(body.numbers);
  result.file_rows = rows + body.ragged.size();
  for (std::size_t row = 0, skipped = 0; row < rows && !body.ragged.empty(); ++row) {
    while (skipped < body.ragged.size() && body.ragged[skipped] <= row) ++skipped;
    result.kept_rows.push_back(row + skipped);
  }
  if (has_labels) result.labels = std::move(body.texts.front());
  const bool first_is_data = !result.kept_columns.empty() && result.kept_columns[0] == 0;
  const bool first_is_names = sample.holds_words(0) || wishes[0] == column_wish::if_data ||
                              count_index_columns(result.file_columns) > 0;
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
