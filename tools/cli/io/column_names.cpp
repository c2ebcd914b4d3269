#include "io/column_names.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <optional>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

std::optional<std::size_t> look_up(const column_names& columns, std::string_view word) {
  word = trimmed(word);
  const auto named = std::ranges::find(columns.names, word);
  if (named != columns.names.end() && !word.empty())
    return static_cast<std::size_t>(named - columns.names.begin());
  const std::size_t number = parse_count(word).value_or(0);
  if (number >= 1 && number <= columns.count) return number - 1;
  return std::nullopt;
}

/// Calls `visit(column, wish)` for a name, a number, a range or a pattern.
void for_each_match(const column_names& columns, std::string_view item, const auto& visit) {
  if (const auto column = look_up(columns, item)) {
    visit(*column, column_wish::wanted);
    for (std::size_t twin = *column + 1; twin < columns.names.size(); ++twin)
      if (!item.empty() && columns.names[twin] == trimmed(item)) visit(twin, column_wish::wanted);
    return;
  }
  for (std::size_t dash = 0; dash < item.size(); ++dash) {
    if (item[dash] != '-' && item[dash] != ':') continue;
    const auto first = dash == 0 ? 0 : look_up(columns, item.substr(0, dash));
    const auto last =
        dash + 1 == item.size() ? columns.count - 1 : look_up(columns, item.substr(dash + 1));
    if (!first || !last || *first > *last) continue;
    for (std::size_t i = *first; i <= *last; ++i) visit(i, column_wish::if_number);
    return;
  }
  const std::string pattern(item);
  bool matched = false;
  for (std::size_t i = 0; i < columns.names.size(); ++i) {
    if (fnmatch(pattern.c_str(), columns.names[i].c_str(), 0) != 0) continue;
    visit(i, column_wish::if_data);
    matched = true;
  }
  if (!matched) visit(columns.find(item), column_wish::wanted);
}

/// Splits each list at its commas, unless it is a name that holds one.
void for_each_listed(const column_names& columns, const std::vector<std::string>& lists,
                     const auto& visit) {
  for (const std::string_view list : lists) {
    for (const std::string_view item : split(list, look_up(columns, list) ? '\0' : ','))
      for_each_match(columns, item, visit);
  }
}

}  // namespace

std::string column_names::describe(std::size_t column) const {
  if (name(column).empty()) return text("column ", column + 1);
  return text("column ", column + 1, " (", in_quotes(name(column)), ")");
}

std::string column_names::argument(std::size_t column) const {
  if (!name(column).empty() && look_up(*this, name(column)) == column)
    return in_quotes(name(column));
  // pandas names columns 0, 1, ..., which hides the numbers.
  return look_up(*this, text(column + 1)) == column ? text(column + 1) : text("0", column + 1);
}

std::size_t column_names::find(std::string_view word) const {
  if (const auto column = look_up(*this, word)) return *column;
  std::vector<std::string> known;
  for (const std::string& known_name : names)
    if (!known_name.empty()) known.push_back(in_quotes(known_name));
  fail("has no column ", in_quotes(word), "; the columns are numbered 1 to ", count,
       known.empty() ? "" : " and named ", listed(known));
}

std::vector<column_wish> column_wishes(const column_names& columns, const read_options& options) {
  std::vector<column_wish> wishes(
      columns.count, options.columns.empty() ? column_wish::if_data : column_wish::unwanted);
  for_each_listed(columns, options.columns, [&](std::size_t column, column_wish wish) {
    wishes[column] = std::max(wishes[column], wish);
  });
  for_each_listed(columns, options.exclude,
                  [&](std::size_t column, column_wish) { wishes[column] = column_wish::unwanted; });
  if (!options.labels.empty()) wishes[columns.find(options.labels)] = column_wish::unwanted;
  return wishes;
}

std::vector<std::size_t> chosen_columns(const column_names& columns, const read_options& options) {
  const std::vector<column_wish> wishes = column_wishes(columns, options);
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < wishes.size(); ++i)
    if (wishes[i] != column_wish::unwanted) chosen.push_back(i);
  require(!chosen.empty(), "has no column of numbers to use");
  return chosen;
}

}  // namespace graphdim::cli
