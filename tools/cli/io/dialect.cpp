#include "io/dialect.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <utility>

#include "io/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

struct candidate {
  dialect reading;
  std::size_t number_bytes = 0;  ///< In rows of the usual width.
  std::exception_ptr failure;    ///< What ended the sample early.
};

/// About 1,000 rows or 1 MB, comments aside, and enough rows to tell a header from data.
void take_sample(std::string_view bytes, const read_options& options, candidate& found) {
  std::size_t start = 0;
  for (std::size_t i = 0; i < options.skip_lines && start < bytes.size(); ++i)
    start = next_line(bytes, start);
  record_reader reader(bytes.substr(start), found.reading.separator, options.skip_lines + 1);
  std::vector<record>& sample = found.reading.sample;
  std::size_t rows = 0;
  const auto wants_more = [&] {
    const std::size_t bytes_wanted = rows < 20 ? 16'000'000 : 1'000'000;
    return sample.size() < 4 ||
           (rows < 1000 && sample.size() < 20'000 && reader.offset() < bytes_wanted);
  };
  try {
    for (record row; wants_more() && reader.read(row); sample.push_back(row))
      rows += row.comment ? 0 : 1;
  } catch (const error&) {
    found.failure = std::current_exception();
  }
  // Where every row begins like a comment, as "#ff0000" does, none is one.
  const auto is_plain = [](const record& row) { return !row.comment; };
  if (std::ranges::count_if(sample, is_plain) <= 1 && sample.size() > 2) {
    for (record& row : sample) row.comment = row.comment && !row.could_be_named();
  }
}

candidate try_separator(std::string_view bytes, char separator, const read_options& options) {
  candidate found;
  found.reading.separator = separator;
  take_sample(bytes, options, found);
  std::map<std::size_t, std::size_t> bytes_by_width;
  for (const record& row : found.reading.sample) {
    if (row.comment) continue;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (parse_number(row[i], '.') || parse_number(row[i], ','))
        bytes_by_width[row.size()] += row[i].size() + 1;
    }
  }
  for (const auto& [width, number_bytes] : bytes_by_width) {
    if (number_bytes < found.number_bytes) continue;
    found.number_bytes = number_bytes;
    found.reading.width = width;
  }
  return found;
}

/// Those worth a try after the comma.
std::string other_separators(const candidate& by_commas) {
  const auto is_present = [&](char letter) {
    return by_commas.failure ||
           std::ranges::any_of(by_commas.reading.sample, [&](const record& row) {
             return row.raw.find(letter) != std::string_view::npos;
           });
  };
  // One column with decimal commas has no separator, so any that is absent will do.
  return text(is_present(';') || by_commas.reading.width <= 2 ? ";" : "",
              is_present('|') ? "|" : "", is_present('\t') ? "\t" : "",
              is_present(' ') || is_present('\t') ? " " : "");
}

bool is_better(const candidate& next, const candidate& best) {
  const bool splits = next.reading.width > 1;
  const bool best_splits = best.reading.width > 1;
  // "1,2" is also one number, and spaces also split a table of tabs, inside its labels too.
  const bool is_doubtful =
      (best_splits && !splits) || (best_splits && best.reading.separator == '\t');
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
  if (!options.separator) {
    for (const char separator : other_separators(best)) {
      candidate next = try_separator(bytes, separator, options);
      if (is_better(next, best)) best = std::move(next);
    }
  }
  if (best.failure) std::rethrow_exception(best.failure);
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
