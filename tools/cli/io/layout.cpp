#include "io/layout.hpp"

#include "io/header.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

void note_skipped_lines(std::span<const record> above, const record* header, text_layout& layout) {
  std::vector<std::string> skipped;
  for (const record& row : above)
    if (&row != header && !row.comment) skipped.push_back(std::to_string(row.line));
  if (!skipped.empty()) {
    layout.notes.push_back({"lines-skipped", text("Skipped line", skipped.size() > 1 ? "s " : " ",
                                                  listed(skipped), " above the data.")});
  }
}

void note_doubtful_header(const table_sample& sample, const record& header, text_layout& layout) {
  if (header.comment || header[0].empty() || sample.summary(header).numbers.empty()) return;
  layout.notes.push_back(
      {"numbers-as-header", text("Took line ", header.line, ", ", in_quotes(header.raw),
                                 ", for column names; pass --no-header if it is a point.")});
}

/// Spreadsheets often end in a row of sums, which is no point.
void drop_totals(text_layout& layout) {
  const std::size_t last_letter = layout.body.find_last_not_of(" \t\r\n,;");
  const std::size_t last_break = layout.body.find_last_of("\r\n", last_letter);
  if (last_break == std::string_view::npos) return;
  const std::string_view line = layout.body.substr(last_break + 1);
  std::string_view label = trimmed(line.substr(0, line.find(layout.separator)));
  if (label.size() > 2 && label.starts_with('"')) label = label.substr(1, label.size() - 2);
  if (!is_one_of(label, {"total", "totals", "total:", "grand total", "sum"})) return;
  layout.body = layout.body.substr(0, last_break + 1);
  layout.notes.push_back({"lines-skipped", text("Skipped the last row, ", in_quotes(label), ".")});
}

}  // namespace

text_layout find_layout(std::string_view bytes, const read_options& options) {
  const table_sample sample(find_dialect(bytes, options));
  const std::size_t first = first_data_row(sample, options);
  require(first < sample.rows().size(), "has a header but no rows of numbers below it");
  const record& first_row = sample.rows()[first];
  const std::span<const record> above = sample.rows().first(first);
  const record* const header = choose_header(sample, above, options);

  text_layout layout;
  layout.separator = sample.reading().separator;
  layout.decimal_mark = sample.reading().decimal_mark;
  layout.width = sample.width();
  for (std::size_t i = 0; i < layout.width; ++i)
    layout.looks_like_text.push_back(sample.holds_words_only(i));
  if (header != nullptr) {
    layout.names = sample.names_in(*header);
    if (layout.names.size() < layout.width) layout.names.insert(layout.names.begin(), "");
    if (!options.header) note_doubtful_header(sample, *header, layout);
  }
  layout.body = bytes.substr(static_cast<std::size_t>(first_row.raw.data() - bytes.data()));
  layout.first_line = first_row.line;
  note_skipped_lines(above, header, layout);
  drop_totals(layout);
  return layout;
}

}  // namespace graphdim::cli
