#include "io/text/column_roles.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <graphdim/statistics/row_counter.hpp>
#include <string>
#include <vector>

#include "io/text/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// Fewer rows could count up by chance, or be sorted or different by chance.
constexpr std::size_t rows_for_a_count = 5;
constexpr std::size_t rows_for_an_order = 20;

/// A counter may also be a measurement, and a place one on a grid. Their values decide.
enum class name_meaning { none, index, identifier, counter, place, label, time, maybe_time };

name_meaning meaning_of(const column_heading& heading) {
  using enum name_meaning;
  const std::string_view name = heading.name;
  if (heading.is_unnamed_index || name.starts_with("Unnamed: 0") || name == "...1") return index;
  // "Elapsed Time (s)", "elapsed_time" and "elapsedTime" have the same words.
  const std::size_t unit = name.find_first_of("([/");
  std::string spaced;
  for (char last = ' '; const char letter : name.substr(0, unit)) {
    if (last >= 'a' && letter >= 'A' && letter <= 'Z') spaced += ' ';
    spaced += last = letter == '_' || letter == '.' || letter == '-' ? ' ' : letter;
  }
  const std::string words = lower_case(trimmed(spaced));
  const std::vector<std::string_view> each = split(words, ' ');
  const auto is_time_unit = [](std::string_view word) {
    return is_one_of(word, {"fs", "ps", "ns", "us", "µs", "ms", "s", "sec", "min", "h"});
  };
  const std::string_view in_brackets =
      unit == std::string_view::npos ? ""
                                     : name.substr(unit + 1, name.find_first_of(")]") - unit - 1);
  const bool has_time_unit = is_time_unit(each.size() == 2 ? each[1] : trimmed(in_brackets));

  if (is_one_of(words, {"time", "timestamp", "time stamp", "timestep", "time step", "datetime"}) ||
      (has_time_unit && is_one_of(each[0], {"t", "time"})) ||
      is_one_of(name, {"progress (%)", "speed (ns/day)"}))  // OpenMM's clocks
    return heading.is_sure ? time : maybe_time;
  if (each.back() == "id" ||
      is_one_of(words, {"level 0", "rowid", "rowname", "row names", "row number", "#"}))
    return identifier;
  const auto is_clock = [](std::string_view word) {
    return is_one_of(word, {"time", "timestamp", "step", "frame", "epoch", "date", "iteration"});
  };
  if (is_clock(each.front()) || is_clock(each.back())) return maybe_time;
  if (is_one_of(words, {"index", "idx"})) return counter;
  if (is_one_of(words, {"row", "no", "nr"})) return place;
  return is_one_of(words, {"label", "labels", "class", "target", "cluster", "group", "batch",
                           "leiden", "louvain", "seurat clusters"})
             ? label
             : none;
}

std::vector<double> values_in(const array& numbers, std::size_t column, std::size_t most) {
  std::vector<double> values;
  for (std::size_t row = 0; row < numbers.rows.size && values.size() < most; ++row)
    if (const double value = numbers(row, column); !std::isnan(value)) values.push_back(value);
  return values;
}

bool has_no_repeats(std::vector<double> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) == values.end();
}

/// The steps from row to row, counted by kind.
struct column_steps {
  std::size_t all = 0, up = 0, down = 0;
  std::size_t even = 0;  ///< Equal to the first, which is not 0.

  explicit column_steps(const std::vector<double>& values) {
    constexpr double printed_digits = 1e-3;
    for (; all + 1 < values.size(); ++all) {
      const double step = values[all + 1] - values[all];
      const double first = values[1] - values[0];
      up += step > 0 ? 1 : 0;
      down += step < 0 ? 1 : 0;
      even += std::abs(step - first) < printed_digits * std::abs(first) ? 1U : 0U;
    }
  }
  /// Both allow for runs that were restarted or joined.
  bool go_one_way() const { return 4 * std::min(up, down) <= std::max(up, down); }
  bool are_even() const { return 50 * even >= 49 * all; }
};

}  // namespace

column_role role_of(const array& numbers, std::size_t column, const column_heading& heading) {
  using enum name_meaning;
  const name_meaning name = meaning_of(heading);
  if (name == time) return column_role::time;
  // The first rows show most columns to be data, which spares a pass down each.
  std::vector<double> values = values_in(numbers, column, 2 * rows_for_an_order);
  if (name == none && !column_steps(values).are_even() &&
      !(std::ranges::all_of(values, is_whole) && has_no_repeats(values)))
    return column_role::data;

  values = values_in(numbers, column, numbers.rows.size);
  const column_steps steps(values);
  const bool whole = std::ranges::all_of(values, is_whole);
  const bool rises = steps.up == steps.all;
  if (name == index) return whole || rises ? column_role::row_names : column_role::unnamed;
  if (name == label && whole && !rises) return column_role::labels;
  if (values.size() < rows_for_a_count) return column_role::data;

  const row_counting counting = counts_rows(values);
  const bool is_long = values.size() >= rows_for_an_order;
  if (counting == row_counting::in_order) return column_role::row_numbers;
  if (counting == row_counting::shuffled && is_long && std::abs(std::ranges::min(values)) <= 1)
    return column_role::permutation;
  const bool restarts = name == counter && steps.up > 0 && steps.go_one_way();
  const bool is_unique = (name == counter || name == place) && has_no_repeats(values);
  if (whole && (name == identifier || restarts || is_unique)) return column_role::identifiers;
  if (name == maybe_time && steps.go_one_way()) return column_role::time;
  if (is_long && whole && (rises || steps.even == steps.all)) return column_role::rising_whole;
  return steps.are_even() ? column_role::evenly_spaced : column_role::data;
}

}  // namespace graphdim::cli
