#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/estimators/estimate.hpp>
#include <graphdim/estimators/outcome.hpp>
#include <graphdim/graph/dataset.hpp>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace graphdim {

struct group_options {
  /// Samples every group down to one size. Most methods read higher with more points, so only then
  /// can groups of different sizes be compared.
  bool equal_size = false;
  /// That size, which implies `equal_size`. If empty, the smallest group of at least `min_size`.
  std::optional<std::size_t> size{};
  std::size_t min_size = 30;

  void for_each_option(auto visit) {
    visit("equal_size", equal_size);
    visit("size", size);
    visit("min_size", min_size);
  }
};

/// Such as `[](const dataset& group, const run_options& run) { return twonn(group, {}, run); }`.
using group_estimator = std::function<dimension_estimate(const dataset&, const run_options&)>;

struct group_estimate : estimate_outcome {
  std::size_t rows = 0;  ///< With this label.
};

namespace detail {

struct row_group {
  std::string label;
  std::vector<point_index> rows;
  std::vector<point_index> points{};  ///< Distinct, in the dataset's random order.
};

std::vector<group_estimate> estimate_row_groups(const data_source& source,
                                                std::vector<row_group> groups,
                                                const group_estimator& estimator,
                                                const group_options& options,
                                                const run_options& run);

/// The same for a method that reads the caller's rows itself. If the source has those, each group
/// is a selection of them in their order, and nothing is prepared.
std::vector<group_estimate> estimate_unprepared_groups(
    const data_source& source, std::vector<row_group> groups,
    const std::function<dimension_estimate(const data_source&, const run_options&)>& estimator,
    const group_options& options, const run_options& run);

template <class Labels>
std::vector<row_group> groups_of(const Labels& labels) {
  using given = std::ranges::range_value_t<const Labels>;
  using key = std::conditional_t<std::is_arithmetic_v<given>, given, std::string>;
  std::map<key, std::vector<point_index>> rows_by_label;
  point_index row = 0;
  for (const auto& label : labels) {
    if constexpr (std::is_floating_point_v<given>)
      require(!std::isnan(label), "the label of row ", row, " (counted from 0) is NaN");
    rows_by_label[key(label)].push_back(row++);
  }
  std::vector<row_group> groups;
  for (auto& [label, rows] : rows_by_label) {
    if constexpr (std::is_arithmetic_v<given>) {
      char digits[64];
      groups.push_back(
          {{digits, std::to_chars(digits, std::end(digits), +label).ptr}, std::move(rows)});
    } else {
      groups.push_back({label, std::move(rows)});
    }
  }
  return groups;
}

}  // namespace detail

/// One estimate for each label, in the labels' sorted order. `labels` has a string or a number for
/// each row. A group that cannot be estimated gets an error of its own.
template <std::ranges::input_range Labels>
std::vector<group_estimate> estimate_groups(const data_source& source, const Labels& labels,
                                            const group_estimator& estimator,
                                            const group_options& options = {},
                                            const run_options& run = {}) {
  return detail::estimate_row_groups(source, detail::groups_of(labels), estimator, options, run);
}

/// The same with the default method, which reads each group as if its rows were given alone.
template <std::ranges::input_range Labels>
std::vector<group_estimate> estimate_groups(const data_source& source, const Labels& labels,
                                            const group_options& options = {},
                                            const run_options& run = {}) {
  const auto by_default = [](const data_source& group, const run_options& same_run) {
    return estimate(group, {}, same_run);
  };
  return detail::estimate_unprepared_groups(source, detail::groups_of(labels), by_default, options,
                                            run);
}

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/groups.ipp>
#endif
