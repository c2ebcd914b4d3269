#include "io/text/dialect.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/text/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

struct candidate {
  dialect reading;
  std::size_t number_bytes = 0;  ///< In rows of the usual width.
};

std::vector<record> take_sample(std::string_view bytes, char separator, std::size_t skip_lines) {
  // Wide rows get more bytes, so that there are enough of them to tell a header from data.
  constexpr std::size_t usual_rows = 1000, usual_bytes = 1'000'000;
  constexpr std::size_t few_rows = 20, most_bytes = 16'000'000;
  constexpr std::size_t least_lines = 4, most_lines = 20'000;
  std::size_t start = 0;
  for (std::size_t i = 0; i < skip_lines && start < bytes.size(); ++i)
    start = next_line(bytes, start);
  record_reader reader(bytes.substr(start), separator, skip_lines + 1);
  std::vector<record> sample;
  std::size_t rows = 0;
  const auto wants_more = [&] {
    return sample.size() < least_lines ||
           (rows < usual_rows && sample.size() < most_lines &&
            reader.offset() < (rows < few_rows ? most_bytes : usual_bytes));
  };
  for (record row; wants_more() && reader.read(row); sample.push_back(row))
    rows += row.comment ? 0 : 1;
  // Where every row begins like a comment, as "#ff0000" does, none is one.
  if (rows <= 1 && sample.size() > 2)
    for (record& row : sample) row.comment = row.comment && (row[0].size() < 2 || row[0][1] == ' ');
  return sample;
}

candidate try_separator(std::string_view bytes, char separator, const read_options& options) {
  candidate found{
      {.separator = separator, .sample = take_sample(bytes, separator, options.skip_lines)}};
  std::map<std::size_t, std::size_t> bytes_by_width;
  for (const record& row : found.reading.sample) {
    for (const std::string_view cell : row.cells)
      if (!row.comment && (parse_number(cell, '.') || parse_number(cell, ',')))
        bytes_by_width[row.size()] += cell.size() + 1;
  }
  for (const auto& [width, number_bytes] : bytes_by_width) {
    if (number_bytes < found.number_bytes) continue;
    found.number_bytes = number_bytes;
    found.reading.width = width;
  }
  return found;
}

/// One column with decimal commas has no separator, so a semicolon is tried even if it is absent.
bool is_worth_trying(char separator, const dialect& best) {
  const std::string_view letters = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  return (separator == ';' && best.width <= 2) ||
         std::ranges::any_of(best.sample, [&](const record& row) {
           return std::ranges::any_of(letters, [&](char c) { return contains(row.raw, {&c, 1}); });
         });
}

bool is_better(const candidate& next, const candidate& best) {
  // "1,2" is also one number, and spaces also split a table of tabs, inside its labels too.
  const bool is_doubtful =
      best.reading.width > 1 && (next.reading.width <= 1 || best.reading.separator == '\t');
  return next.number_bytes > best.number_bytes * (is_doubtful ? 2 : 1);
}

/// "1,5" and "0.125" can be read in one way only, "1,250" and "1.250" in two.
char find_decimal_mark(const dialect& reading) {
  std::size_t for_point = 0;
  std::size_t for_comma = 0;
  std::vector<bool> has_bare_number(reading.width);
  std::vector<std::pair<const record*, std::size_t>> two_way;
  for (const record& row : reading.sample) {
    if (row.comment || row.size() != reading.width) continue;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto by_point = parse_number(row[i], '.');
      const auto by_comma = parse_number(row[i], ',');
      if (by_point && !by_comma) ++for_point;
      if (by_comma && !by_point) ++for_comma;
      if (!by_point || !by_comma) continue;
      if (*by_point == *by_comma) has_bare_number[i] = true;
      if (*by_point != *by_comma) two_way.emplace_back(&row, i);
    }
  }
  if (for_point + for_comma > 0) return for_comma > for_point ? ',' : '.';
  char mark = '.';
  for (const auto& [row, column] : two_way) {
    const std::string_view cell = (*row)[column];
    const bool has_comma = cell.find(',') != std::string_view::npos;
    if (has_comma) mark = ',';
    const bool could_be_thousands = has_comma ? has_bare_number[column] || reading.separator == ','
                                              : has_bare_number[column] && reading.separator == ';';
    require(!could_be_thousands, "line ", row->line, ", column ", column + 1, " holds ",
            in_quotes(cell),
            ", where the mark may be a decimal mark or separate thousands; pass "
            "--decimal point or --decimal comma");
  }
  return mark;
}

}  // namespace

dialect find_dialect(std::string_view bytes, const read_options& options) {
  candidate best = try_separator(bytes, options.separator.value_or(','), options);
  for (const char separator : {';', '|', '\t', ' '}) {
    if (options.separator || !is_worth_trying(separator, best.reading)) continue;
    candidate next = try_separator(bytes, separator, options);
    if (is_better(next, best)) best = std::move(next);
  }
  if (best.number_bytes == 0) {
    const std::vector<record>& sample = best.reading.sample;
    require(!sample.empty(), "has no rows");
    fail("has no rows of numbers: line ", sample.back().line, " reads ",
         in_quotes(sample.back().raw),
         "; cells must be plain numbers, separated by commas, "
         "semicolons, tabs, spaces or what --separator names");
  }
  best.reading.decimal_mark =
      options.decimal_mark ? *options.decimal_mark : find_decimal_mark(best.reading);
  return std::move(best.reading);
}

}  // namespace graphdim::cli
