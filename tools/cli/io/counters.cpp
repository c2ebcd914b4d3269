#include "io/counters.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "io/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// Fewer rows could count up by chance.
constexpr std::size_t rows_for_a_pattern = 5;

struct column_pattern {
  bool whole = true;
  bool rising = true;
  bool even = true;
  bool restarts = true;  ///< Rises by 1 or goes back to its first value, as in joined tables.
  std::size_t count = 0;
  double low = 0;
  double high = 0;
};

/// Stops as soon as the column is plainly data, which is at once for most.
column_pattern find_pattern(const array& numbers, std::size_t column, bool is_suspect) {
  column_pattern found;
  double first = 0;
  double last = 0;
  double step = 0;
  for (std::size_t row = 0; row < numbers.rows.size; ++row) {
    const double value = numbers(row, column);
    if (std::isnan(value)) continue;
    found.whole = found.whole && is_whole(value);
    if (found.count == 0) first = found.low = found.high = value;
    if (found.count == 1) step = value - first;
    if (found.count >= 1) {
      found.rising = found.rising && value > last;
      found.even =
          found.even && step != 0 && std::abs(value - last - step) <= 1e-3 * std::abs(step);
      found.restarts = found.restarts && (value == last + 1 || value == first);
      const bool could_count = found.whole && value != last;
      if (!found.rising && !found.even && !could_count && !(is_suspect && found.whole))
        return {.whole = false, .rising = false, .even = false, .restarts = false};
    }
    found.low = std::min(found.low, value);
    found.high = std::max(found.high, value);
    last = value;
    ++found.count;
  }
  return found;
}

bool has_no_repeats(const array& numbers, std::size_t column) {
  std::vector<double> values;
  for (std::size_t row = 0; row < numbers.rows.size; ++row)
    if (!std::isnan(numbers(row, column))) values.push_back(numbers(row, column));
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) == values.end();
}

/// "Time (ps)" gives "time".
std::string_view without_unit(std::string_view name) {
  return trimmed(name.substr(0, name.find_first_of("([/")));
}

/// "id", "cell_id" and "cellID", but not "HUMID".
bool names_an_identifier(std::string_view name) {
  const std::string lower = lower_case(name);
  const bool in_camel_case = (name.ends_with("ID") || name.ends_with("Id")) && name.size() > 2 &&
                             name[name.size() - 3] == lower[name.size() - 3];
  return is_one_of(name, {"id", "level_0", "rowid", "rowname", "row.names", "row_number", "#"}) ||
         lower.ends_with("_id") || lower.ends_with(" id") || lower.ends_with(".id") ||
         in_camel_case;
}

}  // namespace

column_role role_of(const array& numbers, std::size_t column, std::string_view name,
                    bool is_unnamed_index) {
  const bool is_index = is_unnamed_index || name.starts_with("Unnamed: 0") || name == "...1";
  const bool is_identifier = names_an_identifier(name);
  const bool is_time = is_one_of(
      without_unit(name),
      {"time", "timestamp", "timestep", "step", "frame", "epoch", "date", "time_ps", "time_s"});
  const bool is_label = is_one_of(name, {"label", "labels", "class", "target", "cluster", "group",
                                         "batch", "leiden", "louvain", "seurat_clusters"});
  const column_pattern pattern =
      find_pattern(numbers, column, is_index || is_identifier || is_label);
  if (is_index)
    return pattern.whole || pattern.rising ? column_role::row_names : column_role::unnamed;
  if (is_label && pattern.whole && !pattern.rising) return column_role::labels;
  if (pattern.count < rows_for_a_pattern) return column_role::data;

  const auto rows = static_cast<double>(pattern.count);
  const bool spans_rows = pattern.whole && pattern.high - pattern.low == rows - 1;
  const bool starts_a_count = pattern.low == 0 || pattern.low == 1;
  if (spans_rows && pattern.even) return column_role::row_numbers;
  if (spans_rows && starts_a_count && pattern.count >= 20 && has_no_repeats(numbers, column))
    return column_role::permutation;
  // These names may also mean a measurement or a place on a grid, and those repeat.
  const bool may_index = is_one_of(name, {"index", "idx"});
  if (pattern.whole && (is_identifier || (may_index && pattern.restarts) ||
                        ((may_index || is_one_of(name, {"row", "no", "no.", "nr"})) &&
                         has_no_repeats(numbers, column))))
    return column_role::identifiers;
  if (is_time && (pattern.rising || (pattern.restarts && pattern.whole))) return column_role::time;
  if (pattern.whole && (pattern.rising || pattern.even) && pattern.count >= 20)
    return column_role::rising_whole;
  return pattern.even ? column_role::evenly_spaced : column_role::data;
}

}  // namespace graphdim::cli
