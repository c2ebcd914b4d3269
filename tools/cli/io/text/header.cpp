#include "io/text/header.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

using name_list = std::vector<std::string>;

std::size_t count_different(const name_list& list) {
  const std::set<std::string_view> different(list.begin(), list.end());
  return different.size() - different.count("");
}

bool is_data(const table_sample& sample, const record& row) {
  if (row.comment) return sample.is_named_row(row);
  const row_summary cells = sample.summary(row);
  const std::size_t gaps = cells.others.words + cells.others.missing;
  return !cells.numbers.empty() && (cells.others.words == 0 ||
                                    (row.size() >= sample.width() && cells.numbers.size() >= gaps));
}

/// A line with the numbers of rows and columns, as word2vec writes, or with the rows alone.
bool is_size_line(const table_sample& sample, const record& row) {
  const std::size_t cells = row.filled_size();
  if (row.size() >= sample.width() || cells > 2 || !parse_count(row[0])) return false;
  const std::size_t columns = sample.width() - (sample.holds_words(0) ? 1 : 0);
  return cells == 2 ? parse_count(row[1]) == columns : sample.has_fractions();
}

/// Settings such as "rate,100" look like faulty points, until a line of words follows them.
std::size_t after_preamble(const table_sample& sample) {
  const std::span<const record> rows = sample.rows();
  std::size_t first = rows.size();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const row_summary cells = sample.summary(rows[i]);
    const bool gives_sizes = first == rows.size() && is_size_line(sample, rows[i]);
    if (!gives_sizes && is_data(sample, rows[i])) {
      first = std::min(first, i);
      if (sample.fits(rows[i]) && cells.others.total() == 0 && !cells.is_whole) break;
    } else if (!rows[i].comment && rows[i].size() >= sample.width() && cells.numbers.empty() &&
               cells.others.words > cells.others.missing && i + 1 < rows.size() &&
               std::ranges::count(rows.first(i), rows[i].raw, &record::raw) == 0) {
      first = rows.size();
    }
  }
  return first < rows.size() ? first
                             : static_cast<std::size_t>(sample.usual_rows()[0] - rows.data());
}

/// The cells of a row or a comment as names. A unit in brackets belongs to the name before it.
name_list names_in(const table_sample& sample, const record& row) {
  record plain = row;
  if (row.comment) {
    std::string_view words = trimmed(row.raw);
    constexpr std::string_view plumed = "#! FIELDS";
    words.remove_prefix(words.starts_with(plumed) ? plumed.size() : 1);
    if (words.starts_with('!') || row[0].starts_with('@')) return {};
    if (!record_reader(words, sample.reading().separator).read(plain)) return {};
  }
  name_list list;
  const std::size_t count = std::max(plain.filled_size(), std::min(plain.size(), sample.width()));
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_unit = i > 0 && count > sample.width() && plain[i].find_first_of("([") == 0;
    if (is_unit)
      list.back() += " " + plain.words(i);
    else
      list.push_back(plain.words(i));
  }
  return list;
}

/// Each column of numbers under all the levels of names seen so far.
class stacked_names {
 public:
  explicit stacked_names(const table_sample& sample) : sample_(sample), keys_(sample.width()) {}

  /// Ignores a title. An empty cell repeats the one before it, as under a merged one.
  void add(const record& row) {
    name_list level = names_in(sample_, row);
    if (row.comment || level.size() != keys_.size()) return;
    if (level.back().empty() && count_different(level) < 2) return;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (i > 0 && level[i].empty()) level[i] = level[i - 1];
      keys_[i] += level[i] + '\n';
    }
    ++levels_;
  }
  std::size_t levels() const { return levels_; }
  bool tell_columns_apart() const {
    std::set<std::string_view> seen;
    for (std::size_t i = 0; i < keys_.size(); ++i)
      if (sample_.holds_numbers(i) && !seen.insert(keys_[i]).second) return false;
    return levels_ > 0;
  }

 private:
  const table_sample& sample_;
  name_list keys_;
  std::size_t levels_ = 0;
};

/// Whether bare digits count as columns' names do: from 0, or from 1 in a long row. Below other
/// names they may begin at either, and start again.
bool counts_columns(const row_summary& cells, bool is_lower_level) {
  constexpr std::size_t long_row = 8;
  const std::vector<double>& values = cells.numbers;
  const auto breaks_off = [&](double before, double after) {
    return after != before + 1 && (!is_lower_level || after != values[0]);
  };
  return cells.is_bare && !values.empty() &&
         (values[0] == 0 || (values[0] == 1 && (is_lower_level || values.size() >= long_row))) &&
         std::ranges::adjacent_find(values, breaks_off) == values.end();
}

/// Whether four numbers or more only rise. Far from their columns, three that go one way will do.
bool is_sorted(const row_summary& cells) {
  const auto never = [&](const auto& step) {
    return std::ranges::adjacent_find(cells.numbers, step) == cells.numbers.end();
  };
  return cells.numbers.size() >= (cells.is_far ? 3U : 4U) &&
         (never(std::greater_equal()) || (cells.is_far && never(std::less_equal())));
}

bool is_alone_in_quotes(const table_sample& sample, const record& row) {
  const auto ends_quoted = [&](const record* each) { return each->is_quoted(sample.width() - 1); };
  return row.is_quoted(0) && ends_quoted(&row) && sample.usual_rows().size() > 2 &&
         std::ranges::count_if(sample.usual_rows(), ends_quoted) == 1;
}

/// Names can be numbers: R quotes them, pandas counts from 0, and spectra have wavelengths. Any one
/// sign of names also shows in a point now and then, so it takes two.
bool are_names(const table_sample& sample, const record& row, bool is_lower_level) {
  const row_summary cells = sample.summary(row);
  if (cells.numbers.empty() || cells.others.malformed > 0) return false;
  if (is_alone_in_quotes(sample, row)) return true;
  const bool has_corner = row[0].empty() || cells.others.words > 0;
  const bool is_unlike_data = cells.is_whole || cells.is_far || (is_lower_level && cells.is_short);
  const bool counts = counts_columns(cells, is_lower_level);
  if (is_unlike_data) return has_corner || counts || is_sorted(cells) || is_lower_level;
  if (has_corner) return counts || (is_sorted(cells) && is_whole(cells.numbers[0]));
  if (!counts || cells.numbers.size() == 1) return false;
  const bool counts_on = cells.numbers.size() > 2 && std::ranges::is_sorted(cells.numbers);
  require(counts_on || row.size() < sample.width(), "line ", row.line, " reads ",
          in_quotes(row.raw),
          ", which may be pandas' column names or a point; pass --header or --no-header");
  return counts_on;
}

/// How many of the rows from `first` on are names in spite of being numbers.
std::size_t count_numeric_names(const table_sample& sample, std::size_t first,
                                const read_options& options) {
  constexpr std::size_t most_levels = 2;
  const std::span<const record> rows = sample.rows();
  stacked_names stack(sample);
  for (const record& row : rows.first(first)) stack.add(row);
  const bool is_below_corner = first > 0 && rows[first - 1][0].empty() && rows[first][0].empty();
  if (stack.tell_columns_apart() && !is_below_corner) return 0;
  if (options.header) return *options.header ? 1 : 0;
  for (std::size_t count = 1; count <= most_levels && first + count < rows.size(); ++count) {
    const record& row = rows[first + count - 1];
    const bool is_lower_level = stack.levels() > 0;
    stack.add(row);
    if (stack.tell_columns_apart() || !sample.fits(row))
      return are_names(sample, row, is_lower_level) ? count : 0;
    const row_summary cells = sample.summary(row);
    if (!cells.is_whole || cells.numbers.empty() || cells.numbers[0] >= cells.numbers.back()) break;
  }
  return 0;
}

/// Whether it is a point whose cells are all missing. A padded title is none, nor are dashes that
/// stand for units, nor the line with the index's name that ends pandas' header of several levels.
bool is_missing_point(const table_sample& sample, const record& row, bool is_below_one_line) {
  const row_summary cells = sample.summary(row);
  return !row.comment && sample.fits(row) && cells.numbers.empty() && cells.others.missing > 0 &&
         cells.others.missing == cells.others.total() && row[sample.width() - 1] != "-" &&
         (row.filled_size() > 1 || sample.width() == 1 || is_below_one_line);
}

/// Whether a line one name short is R's header rather than a title.
bool has_row_names(const table_sample& sample) {
  std::set<std::string_view> seen;
  return !sample.holds_numbers(0) ||
         std::ranges::all_of(sample.usual_rows(), [&](const record* row) {
           return (row->is_quoted(0) && !row->is_quoted(row->size() - 1)) ||
                  (parse_count((*row)[0]) && seen.insert((*row)[0]).second);
         });
}

void refuse_split_decimals(const table_sample& sample, const record& row, std::size_t count) {
  const record& below = *sample.usual_rows()[0];
  const bool is_doubtful = sample.reading().separator == ',' && !row.comment &&
                           count * 2 == sample.width() && row.line + 1 == below.line &&
                           !sample.has_fractions() && sample.holds_numbers(0) &&
                           !below.is_quoted(0);
  require(!is_doubtful, "line ", row.line, " has ", counted(count, "name"), " but the rows have ",
          sample.width(),
          " cells, so the commas may be decimal marks; pass --separator comma if they separate "
          "cells, else save with semicolons and pass --separator semicolon");
}

/// The line with the most different names wins, and any line beats a comment. Of equals, names come
/// after a title and right before units.
void choose_names(const table_sample& sample, const read_options& options, table_head& head) {
  const std::size_t width = sample.width();
  const bool may_be_short = has_row_names(sample);
  for (const record& row : sample.rows().first(head.first_data_row)) {
    name_list list = names_in(sample, row);
    if (!options.separator) refuse_split_decimals(sample, row, list.size());
    const auto unnamed = static_cast<std::size_t>(std::ranges::count(list, ""));
    if (may_be_short && !row.comment && list.size() + 1 == width && unnamed == 0)
      list.emplace(list.begin());
    const bool is_title = list.size() == width && list.back().empty() && 2 * unnamed >= width;
    if (list.size() != width || is_title || is_size_line(sample, row)) continue;

    const record* const best = head.names_row;
    if (row.comment && std::ranges::any_of(list, [](const std::string& name) {
          return parse_number(name, '.').has_value();
        }))
      continue;
    if (best != nullptr && !best->comment) {
      const bool is_units = best->line + 1 == row.line && sample.reading().separator != ' ';
      if (row.comment || count_different(list) < count_different(head.names) + (is_units ? 1 : 0))
        continue;
    }
    head.names_row = &row;
    head.names = std::move(list);
  }
}

/// GROMACS writes Grace's commands: `@ xaxis label "Time (ps)"` and `@ s0 legend "RMSD"`.
name_list names_in_grace_commands(std::span<const record> above, std::size_t width) {
  name_list list(width);
  for (const record& line : above) {
    record command;
    if (!line[0].starts_with('@')) continue;
    if (!record_reader(trimmed(line.raw).substr(1), ' ').read(command)) continue;
    const auto set = parse_count(command[0].substr(command[0].starts_with('s') ? 1 : 0));
    if (command[0] == "xaxis" && command[1] == "label" && command.is_quoted(2))
      list[0] = command.words(2);
    if (set && *set < width - 1 && command[1] == "legend") list[*set + 1] = command.words(2);
  }
  return count_different(list) > 0 ? list : name_list();
}

}  // namespace

table_head find_head(const table_sample& sample, const read_options& options) {
  const std::span<const record> rows = sample.rows();
  table_head head{after_preamble(sample)};
  std::size_t& first = head.first_data_row;
  head.numeric_rows = rows.subspan(first, count_numeric_names(sample, first, options));
  first += head.numeric_rows.size();
  const auto ends_the_names = [&](const record& row) {
    return row.comment ? !sample.is_named_row(row) : sample.summary(row).numbers.empty();
  };
  while (!head.numeric_rows.empty() && first < rows.size() && ends_the_names(rows[first])) ++first;
  const auto full_lines = std::ranges::count_if(
      rows.first(first), [&](const record& row) { return !row.comment && row.filled_size() > 1; });
  while (first > 0 && is_missing_point(sample, rows[first - 1], full_lines == 1)) --first;
  require(first < rows.size(), "has a header but no rows of numbers below it");
  if (options.header == false) return head;
  // A lone number cannot show two signs. Half of all binary series begin with 0, so it is a point.
  const row_summary cells = sample.summary(rows[first]);
  head.may_lack_a_line = head.numeric_rows.empty() && cells.numbers.size() == 1 &&
                         counts_columns(cells, first > 0) && (first == 0 || cells.is_whole);
  head.names = names_in_grace_commands(rows.first(first), sample.width());
  if (head.names.empty()) choose_names(sample, options, head);
  return head;
}

}  // namespace graphdim::cli
