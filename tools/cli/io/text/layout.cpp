#include "io/text/layout.hpp"

#include <algorithm>

#include "io/text/header.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// A remark below the table, or a spreadsheet's row of sums. In a list of words, "sum" is a word.
bool is_footer(const record& row, const text_layout& layout) {
  const table_sample& sample = layout.sample;
  const bool may_be_word = layout.names.empty() && sample.holds_words(0) && row[0][0] >= 'a';
  if (!may_be_word && is_one_of(row[0], {"total", "totals", "total:", "grand total", "sum"}))
    return true;
  const row_summary cells = sample.summary(row);
  const bool is_padded = row.filled_size() == 1 && sample.width() > 1 && cells.others.words == 1;
  return cells.numbers.empty() && (is_padded || !sample.fits(row)) && cells.others.words > 0;
}

void drop_footer(text_layout& layout) {
  constexpr int most_lines = 20;
  for (int i = 0; i < most_lines; ++i) {
    const std::size_t last_letter = layout.body.find_last_not_of(" \t\r\n,;");
    const std::size_t last_break = layout.body.find_last_of("\r\n", last_letter);
    if (last_break == std::string_view::npos) return;
    const std::string_view line = layout.body.substr(last_break + 1);
    record row;
    const bool may_end_a_cell = std::ranges::count(line, '"') % 2 == 1;
    if (may_end_a_cell || !record_reader(line, layout.sample.reading().separator).read(row)) return;
    if (row[0].empty() || (row.comment ? layout.sample.is_named_row(row) : !is_footer(row, layout)))
      return;
    layout.body = layout.body.substr(0, last_break + 1);
    if (!row.comment)
      layout.notes.push_back(
          {"lines-skipped", text("Skipped ", in_quotes(row[0]), " below the data.")});
  }
}

}  // namespace

text_layout find_layout(std::string_view bytes, const table_sample& sample,
                        const read_options& options) {
  constexpr std::size_t most_header_lines = 8;
  const table_head head = find_head(sample, options);
  const record& first_row = sample.rows()[head.first_data_row];
  text_layout layout{.sample = sample,
                     .names = head.names,
                     .may_be_prose = head.names_row != nullptr && head.names_row->comment &&
                                     sample.reading().separator == ' ' &&
                                     !head.names_row->raw.starts_with("#!"),
                     .body = bytes.substr(offset_in(bytes, first_row.raw)),
                     .first_line = first_row.line};

  std::vector<std::string> skipped;
  for (const record& row : sample.rows().first(head.first_data_row)) {
    if (row.comment) continue;
    if (&row != head.names_row) skipped.push_back(std::to_string(row.line));
    const row_summary cells = sample.summary(row);
    const bool could_be_point = sample.fits(row) && cells.others.total() == 0 && !cells.is_whole;
    if (!could_be_point) layout.header_lines.push_back(row.raw);
    if (layout.header_lines.size() > most_header_lines)
      layout.header_lines.erase(layout.header_lines.begin());
  }
  for (const record& row : head.numeric_rows) {
    if (options.header || row[0].empty()) continue;
    layout.notes.push_back(
        {"numbers-as-header", text("Took line ", row.line, ", ", in_quotes(row.raw),
                                   ", for column names; pass --no-header if it is a point.")});
    std::erase(skipped, std::to_string(row.line));
  }
  if (head.may_lack_a_line) {
    layout.notes.push_back(
        {"doubtful-header", text("Took line ", first_row.line, ", ", in_quotes(first_row.raw),
                                 ", for a point; pass --skip-lines ", first_row.line,
                                 " if it is the name that pandas gave the column.")});
  }
  if (!skipped.empty()) {
    layout.notes.push_back({"lines-skipped", text("Skipped line", skipped.size() > 1 ? "s " : " ",
                                                  listed(skipped), " above the data.")});
  }
  drop_footer(layout);
  return layout;
}

}  // namespace graphdim::cli
