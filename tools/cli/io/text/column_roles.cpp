#include "io/text/column_roles.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <graphdim/statistics/row_counter.hpp>
#include <map>
#include <string>
#include <vector>

#include "io/text/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// Fewer rows could count up by chance, or be sorted or different by chance.
constexpr std::size_t rows_for_a_count = 5;
constexpr std::size_t rows_for_an_order = 20;

enum class treatment { use, use_with_note, leave_out, ask };

struct column_role {
  treatment treated;
  std::string_view reason;
  bool operator==(const column_role&) const = default;
};

namespace role {
using enum treatment;
constexpr column_role data{use, ""};
constexpr column_role evenly_spaced{use_with_note, "is evenly spaced"};
constexpr column_role labels{use_with_note, "may be labels"};
constexpr column_role empty{leave_out, "without values."};
constexpr column_role words{leave_out, "text."};
constexpr column_role row_names{leave_out, "row names."};
constexpr column_role identifiers{leave_out, "identifiers."};
constexpr column_role row_numbers{leave_out, "row numbers. --columns overrides this."};
constexpr column_role permutation{leave_out, "row numbers, shuffled. --columns overrides this."};
constexpr column_role time{leave_out, "time. --columns overrides this."};
constexpr column_role unnamed{ask, "has no name, as an index has, but holds fractions"};
constexpr column_role rising_whole{
    ask, "holds whole numbers that only rise or fall, as row numbers and times do"};
}  // namespace role

/// A counter may also be a measurement, and a place one on a grid. Their values decide.
enum class name_meaning { none, index, identifier, counter, place, label, time, maybe_time };

name_meaning meaning_of(std::string_view name, bool may_be_prose) {
  using enum name_meaning;
  if (name.starts_with("Unnamed: 0") || name == "...1") return index;
  // "Elapsed Time (s)", "elapsed_time" and "elapsedTime" have the same words.
  const std::size_t unit = name.find_first_of("([/");
  std::string spaced;
  for (char last = ' '; const char letter : name.substr(0, unit)) {
    if (last >= 'a' && letter >= 'A' && letter <= 'Z') spaced += ' ';
    last = letter == '_' || letter == '.' || letter == '-' ? ' ' : letter;
    spaced += last;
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
    return may_be_prose ? maybe_time : time;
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

/// Ignores cells that are NaN.
column_role role_of(const array& numbers, std::size_t column, name_meaning name) {
  using enum name_meaning;
  if (name == time) return role::time;
  // The first rows show most columns to be data, which spares a pass down each.
  std::vector<double> values = values_in(numbers, column, 2 * rows_for_an_order);
  if (name == none && !column_steps(values).are_even() &&
      !(std::ranges::all_of(values, is_whole) && has_no_repeats(values)))
    return role::data;

  values = values_in(numbers, column, numbers.rows.size);
  const column_steps steps(values);
  const bool whole = std::ranges::all_of(values, is_whole);
  const bool rises = steps.up == steps.all;
  if (name == index) return whole || rises ? role::row_names : role::unnamed;
  if (name == label && whole && !rises) return role::labels;
  if (values.size() < rows_for_a_count) return role::data;

  const row_counting counting = counts_rows(values);
  const bool is_long = values.size() >= rows_for_an_order;
  if (counting == row_counting::in_order) return role::row_numbers;
  if (counting == row_counting::shuffled && is_long && std::abs(std::ranges::min(values)) <= 1)
    return role::permutation;
  const bool restarts = name == counter && steps.up > 0 && steps.go_one_way();
  const bool is_unique = (name == counter || name == place) && has_no_repeats(values);
  if (whole && (name == identifier || restarts || is_unique)) return role::identifiers;
  if (name == maybe_time && steps.go_one_way()) return role::time;
  if (is_long && whole && (rises || steps.even == steps.all)) return role::rising_whole;
  return steps.are_even() ? role::evenly_spaced : role::data;
}

std::vector<column_role> roles_of(const text_body& body, const text_layout& layout,
                                  const std::vector<column_wish>& wishes, bool is_transposed) {
  const std::size_t rows = body.numbers.rows.size;
  const std::vector<std::string>& names = layout.names;
  std::vector<column_role> roles(wishes.size(), role::data);
  bool is_index = !names.empty();  // pandas and R leave an index unnamed, at the header's start
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    is_index = is_index && names[i].empty();
    if (wishes[i] == column_wish::unwanted || wishes[i] == column_wish::wanted) continue;
    if (body.faults[i].missing == rows) {
      roles[i] = role::empty;
    } else if (is_text_column(body.faults[i], rows)) {
      roles[i] = is_index ? role::row_names : role::words;
    } else if (wishes[i] == column_wish::if_data && (i == 0 || !is_transposed)) {
      const name_meaning name = is_index        ? name_meaning::index
                                : names.empty() ? name_meaning::none
                                                : meaning_of(names[i], layout.may_be_prose);
      roles[i] = role_of(body.numbers, i, name);
    }
  }
  // Several shuffles are ranks, and counting may be all the data there is, as on a line.
  const auto count = [&](const column_role& kind) { return std::ranges::count(roles, kind); };
  if (count(role::permutation) > 1) std::ranges::replace(roles, role::permutation, role::data);
  if (count(role::row_numbers) + count(role::rising_whole) == std::ssize(roles))
    std::ranges::fill(roles, role::data);
  return roles;
}

}  // namespace

void choose_coordinates(const text_body& body, const text_layout& layout,
                        const std::vector<column_wish>& wishes, bool is_transposed, table& result) {
  const column_names& columns = result.file_columns;
  const auto way_out = [&](std::size_t column) {
    return text("; pass --exclude ", columns.argument(column), " if it is not a coordinate");
  };
  const std::vector<column_role> roles = roles_of(body, layout, wishes, is_transposed);
  std::map<std::string_view, std::vector<std::string>> left_out;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const auto& [treated, reason] = roles[i];
    if (treated == treatment::ask) {
      fail(columns.describe(i), " ", reason, way_out(i),
           ", or name the coordinates with --columns (--columns - takes all)");
    }
    if (treated == treatment::use_with_note) {
      result.notes.push_back({"doubtful-column", text("Used ", columns.describe(i), ", which ",
                                                      reason, way_out(i), ".")});
    }
    if (treated == treatment::leave_out)
      left_out[reason].push_back(columns.describe(i));
    else if (wishes[i] != column_wish::unwanted)
      result.kept_columns.push_back(i);
  }
  std::string all_reasons;
  for (const auto& [reason, described] : left_out) {
    result.notes.push_back(
        {"columns-left-out", text("Left out ", listed(described), ": ", reason)});
    all_reasons += " " + result.notes.back().text;
  }
  require(!result.kept_columns.empty(), "has no column of numbers to use.", all_reasons);
}

}  // namespace graphdim::cli
