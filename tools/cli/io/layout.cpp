#include "io/layout.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <span>

#include "io/cell.hpp"
#include "io/dialect.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// One column of the sample.
struct column_sample {
  unsigned numbers = 0;
  unsigned words = 0;
  unsigned fractions = 0;
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

/// One row's cells in the columns of numbers.
struct row_sample {
  std::vector<double> numbers;
  std::size_t words = 0;
  std::size_t malformed = 0;
  std::size_t missing = 0;
  std::size_t far_out = 0;  ///< Numbers far outside the range of their column.
};

class layout_finder {
 public:
  layout_finder(dialect reading, const read_options& options)
      : reading_(std::move(reading)), options_(options), columns_(reading_.width) {
    for (const record& row : reading_.sample)
      if (!row.comment && row.size() == reading_.width && has_number(row)) rows_.push_back(&row);
    require(!rows_.empty(), "has no rows of numbers with the decimal mark '", reading_.decimal_mark,
            "'");
    // Without the first row, which may be a header, so that it can be compared with the rest.
    for (const record* row : std::span(rows_).subspan(rows_.size() > 1 ? 1 : 0)) survey(*row);
    while (width() > 1 && is_unused(width() - 1)) columns_.pop_back();
  }

  text_layout find(std::string_view bytes) {
    const std::span<const record> sample = reading_.sample;
    const std::size_t first = first_data_row();
    require(first < sample.size(), "has a header but no rows of numbers below it");
    const record* const header = choose_header(sample.first(first));

    text_layout layout{reading_.separator, reading_.decimal_mark, width(), {}, {}, {}, 0, {}};
    for (const column_sample& column : columns_)
      layout.looks_like_text.push_back(column.words > 0 && column.numbers == 0);
    if (header != nullptr) layout.names = names_in(*header);
    layout.body = bytes.substr(static_cast<std::size_t>(sample[first].raw.data() - bytes.data()));
    layout.first_line = sample[first].line;

    std::vector<std::string> skipped;
    for (const record& row : sample.first(first))
      if (&row != header && !row.comment) skipped.push_back(std::to_string(row.line));
    if (!skipped.empty()) {
      layout.notes.push_back({"lines-skipped", text("Skipped line", skipped.size() > 1 ? "s " : " ",
                                                    listed(skipped), " above the data.")});
    }
    if (header != nullptr && !header->comment && !options_.header && !is_plain_header(*header)) {
      layout.notes.push_back(
          {"numbers-as-header", text("Took line ", header->line, ", ", in_quotes(header->raw),
                                     ", for column names; pass --no-header if it is a point.")});
    }
    return layout;
  }

 private:
  std::size_t width() const { return columns_.size(); }
  std::optional<double> number(std::string_view cell) const {
    return parse_number(cell, reading_.decimal_mark);
  }
  bool has_number(const record& row) const {
    for (std::size_t i = 0; i < row.size(); ++i)
      if (number(row[i])) return true;
    return false;
  }
  bool holds_numbers(std::size_t column) const {
    return columns_[column].numbers > columns_[column].words;
  }
  bool is_unused(std::size_t column) const {
    return std::ranges::all_of(
        reading_.sample, [&](const record& row) { return row.comment || row[column].empty(); });
  }
  bool has_fractions() const {
    return std::ranges::any_of(columns_, [](auto column) { return column.fractions > 0; });
  }

  void survey(const record& row) {
    for (std::size_t i = 0; i < width(); ++i) {
      column_sample& column = columns_[i];
      if (const auto value = number(row[i])) {
        ++column.numbers;
        column.fractions += is_whole(*value) ? 0U : 1U;
        column.low = std::min(column.low, *value);
        column.high = std::max(column.high, *value);
      } else if (kind_of_non_number(row[i]) == cell_kind::text) {
        ++column.words;
      }
    }
  }

  row_sample describe(const record& row) const {
    row_sample cells;
    const bool is_aligned = row.size() >= width() && row.filled_size() <= width();
    for (std::size_t i = 0; i < (is_aligned ? width() : row.filled_size()); ++i) {
      if (is_aligned && !holds_numbers(i)) continue;
      if (const auto value = number(row[i])) {
        cells.numbers.push_back(*value);
        const column_sample& column = columns_[std::min(i, width() - 1)];
        const double margin = 2 * (column.high - column.low);
        if (*value < column.low - margin || *value > column.high + margin) ++cells.far_out;
      } else {
        const cell_kind kind = kind_of_non_number(row[i]);
        ++(kind == cell_kind::text      ? cells.words
           : kind == cell_kind::missing ? cells.missing
                                        : cells.malformed);
      }
    }
    return cells;
  }

  /// Whether its names are words, or 0, 1, 2, ... after the empty name of pandas' index.
  bool is_plain_header(const record& row) const {
    return describe(row).numbers.empty() || describe(row).words > 0 || row[0].empty();
  }

  /// Names can be numbers: pandas counts from 0, and spectra have wavelengths.
  bool has_numbers_for_names(const record& row) const {
    const row_sample cells = describe(row);
    const std::vector<double>& names = cells.numbers;
    const std::size_t count = names.size();
    const bool rising = std::ranges::adjacent_find(names, std::greater_equal()) == names.end();
    if (count == 0 || cells.malformed > 0) return false;
    if (count >= 3 && cells.far_out == count && rows_.size() >= 10 &&
        (rising || std::ranges::is_sorted(names, std::greater())) && names[0] != names[1])
      return true;
    if (!rising || !std::ranges::all_of(names, is_whole)) return false;

    const bool counts_up = names.back() - names[0] == static_cast<double>(count - 1);
    if (cells.words > 0) return has_fractions() || cells.words >= count || (counts_up && count > 2);
    const bool is_pandas = counts_up && names[0] == 0;
    if (cells.missing > 0)
      return cells.missing == 1 && row[0].empty() && (is_pandas || has_fractions());
    if (row.size() >= width() && row[0].empty()) return true;
    if (!has_fractions()) {
      require(!is_pandas || count != 2 || row.size() < width(), "line ", row.line, " reads ",
              in_quotes(row.raw),
              ", which may be pandas' column names or a point; pass --header "
              "or --no-header");
      return is_pandas && count >= 2;
    }
    return is_pandas || count >= (counts_up && names[0] == 1 ? 4 : 6);
  }

  /// A row that is wrong, say with a cell too few, still counts: it must be reported, not skipped.
  bool is_data(const record& row) const {
    if (row.comment)
      return row.size() == reading_.width && !holds_numbers(0) && row.could_be_named() &&
             describe(row).words == 0 && has_number(row);
    const row_sample cells = describe(row);
    if (cells.words == 0)
      return row.size() >= width() ? cells.numbers.size() + cells.malformed > 0
                                   : !cells.numbers.empty();
    return row.size() >= width() && cells.numbers.size() >= cells.words + cells.missing;
  }

  std::size_t first_data_row() const {
    const std::vector<record>& sample = reading_.sample;
    const auto position = [&](const record* row) {
      return static_cast<std::size_t>(row - sample.data());
    };
    const auto next_data_row = [&](std::size_t from) {
      while (from < sample.size() && !is_data(sample[from])) ++from;
      return from;
    };
    std::size_t first = next_data_row(0);
    if (first == sample.size()) first = position(rows_[0]);
    // Settings such as "rate,100" may stand above a header that is made of words.
    for (std::size_t i = first; i < std::min<std::size_t>(sample.size(), first + 50); ++i) {
      const record& row = sample[i];
      if (row.comment || row.size() < width()) continue;
      const row_sample cells = describe(row);
      if (cells.words + cells.missing == 0) break;
      if (cells.numbers.empty() && cells.words > cells.missing && !number(sample[first][0]))
        first = std::max(first, std::min(next_data_row(i), sample.size() - 1));
    }
    const bool is_named = std::ranges::any_of(std::span(sample).first(first), [&](auto& row) {
      return !row.comment && count_names(row) + 1 >= width() && row.size() >= width() &&
             count_names(row) > 1;
    });
    const bool is_header = options_.header ? *options_.header && !is_named
                                           : !is_named && has_numbers_for_names(sample[first]);
    if (is_header) {
      do ++first;
      while (first < sample.size() && sample[first].comment && !is_data(sample[first]));
    }
    // Rows of missing values right above the data belong to it.
    while (first > 0 && is_missing_row(sample[first - 1])) --first;
    return first;
  }

  bool is_missing_row(const record& row) const {
    const row_sample cells = describe(row);
    const bool is_blank = row.filled_size() <= 1 && width() > 1;
    const bool is_units =
        row.raw.find('-') != std::string_view::npos && row[width() - 1].size() <= 1;
    return !row.comment && row.size() >= width() && cells.numbers.empty() && cells.words == 0 &&
           !is_units && !(is_blank && &row == reading_.sample.data());
  }

  /// The row's cells, without the mark of a comment, as NumPy and PLUMED write their headers.
  std::vector<std::string> cells_of(const record& row) const {
    record plain = row;
    if (row.comment) {
      std::string_view words = trimmed(row.raw).substr(1);
      if (words.starts_with("! FIELDS")) words.remove_prefix(8);
      if (words.starts_with('!') || words.find('"') != std::string_view::npos) return {};
      if (!record_reader(words, reading_.separator).read(plain)) return {};
    }
    std::vector<std::string> cells;
    for (std::size_t i = 0; i < std::max(plain.filled_size(), std::min(plain.size(), width())); ++i)
      cells.emplace_back(trimmed(plain[i]));
    return cells;
  }

  std::size_t count_names(const record& row) const {
    const std::vector<std::string> cells = cells_of(row);
    const std::set<std::string_view> names(cells.begin(), cells.end());
    return names.size() - names.count("");
  }

  /// R leaves the column of row names out of the header. A title could be one word short too.
  bool begins_with_row_names(const record& header) const {
    if (header.comment) return false;
    std::vector<double> numbers;
    for (const record* row : rows_) {
      const auto value = number((*row)[0]);
      if (!value || row->raw.starts_with('"')) return !holds_numbers(0) || !row->raw.ends_with('"');
      numbers.push_back(*value);
    }
    if (!std::ranges::all_of(numbers, is_whole)) return false;
    std::ranges::sort(numbers);
    return std::ranges::adjacent_find(numbers) == numbers.end();
  }

  /// The row with most names. Of equals, names come before units and after a title.
  const record* choose_header(std::span<const record> above) const {
    if (options_.header == false) return nullptr;
    const record* best = nullptr;
    std::size_t most = 0;
    for (const record& row : above) {
      const std::vector<std::string> cells = cells_of(row);
      require_no_decimal_commas(row, cells.size());
      const bool fits =
          cells.size() == width() || (cells.size() + 1 == width() && !cells.empty() &&
                                      !cells[0].empty() && begins_with_row_names(row));
      const auto named = cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
      if (!fits || (named + 1 < width() && named * 2 <= width())) continue;
      if (row.comment && (has_number(row) || (best != nullptr && !best->comment))) continue;
      const bool is_units = best != nullptr && !best->comment && best->line + 1 == row.line &&
                            reading_.separator != ' ';
      const std::size_t names = count_names(row);
      if (best == nullptr || best->comment || names > most || (names == most && !is_units)) {
        best = &row;
        most = names;
      }
    }
    return best;
  }

  void require_no_decimal_commas(const record& row, std::size_t names) const {
    const bool is_doubtful = !options_.separator && reading_.separator == ',' && !row.comment &&
                             names * 2 == width() && !has_fractions() && holds_numbers(0) &&
                             row.line + 1 == rows_[0]->line && !rows_[0]->raw.starts_with('"');
    require(!is_doubtful, "line ", row.line, " has ", counted(names, "name"), " but the rows have ",
            width(),
            " cells, so the commas may be decimal marks; pass --separator comma if they "
            "separate cells, else save with semicolons and pass --separator semicolon");
  }

  std::vector<std::string> names_in(const record& header) const {
    std::vector<std::string> names = cells_of(header);
    if (names.size() < width()) names.insert(names.begin(), "");
    return names;
  }

  dialect reading_;
  const read_options& options_;
  std::vector<column_sample> columns_;
  std::vector<const record*> rows_;  ///< Those of the usual width that hold a number.
};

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
  text_layout layout = layout_finder(find_dialect(bytes, options), options).find(bytes);
  drop_totals(layout);
  return layout;
}

}  // namespace graphdim::cli
