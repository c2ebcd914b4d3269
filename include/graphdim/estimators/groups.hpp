#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/estimate.hpp>
#include <graphdim/estimators/outcome.hpp>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>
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

/// A row that stands in two groups is a point of both.
inline void find_group_points(const dataset& data, std::vector<row_group>& groups) {
  const provenance& origin = data.origin();
  const auto none = static_cast<point_index>(data.size());
  std::vector<point_index> point_of_row(origin.rows, none);
  for (point_index i = 0; i < data.size(); ++i) point_of_row[origin.row_of_point[i]] = i;
  for (row_group& group : groups) {
    for (const point_index row : group.rows)
      group.points.push_back(point_of_row[origin.first_copy ? (*origin.first_copy)[row] : row]);
    std::ranges::sort(group.points);
    group.points.erase(std::ranges::unique(group.points).begin(), group.points.end());
    require(group.points.back() != none,
            "groups need every row, but this dataset is a sample of them");
  }
}

inline std::size_t common_size(const std::vector<row_group>& groups, const group_options& options) {
  if (options.size) return *options.size;
  std::size_t smallest = max_rows;
  for (const row_group& group : groups)
    if (group.points.size() >= options.min_size) smallest = std::min(smallest, group.points.size());
  return smallest == max_rows ? options.min_size : smallest;
}

/// Replaces the counts of the whole data set with those of the group.
inline dimension_estimate recount(dimension_estimate result, const row_group& group) {
  result.points = group.rows.size();
  result.duplicates = group.rows.size() - group.points.size();
  std::erase_if(result.notes, [](const note& n) { return n.code == "duplicates-merged"; });
  note_input({.duplicates = result.duplicates}, result);
  return result;
}

inline std::vector<group_estimate> estimate_row_groups(const data_source& source,
                                                       std::vector<row_group> groups,
                                                       const group_estimator& estimator,
                                                       const group_options& options,
                                                       const run_options& run) {
  const dataset data = begin_estimate({"grouping", {.any_distance = true}}, source, 1, run);
  std::size_t labels = 0;
  for (const row_group& group : groups) labels += group.rows.size();
  require(labels == data.origin().rows, "there are ", labels, " labels for ", data.origin().rows,
          " rows; give one label a row");
  find_group_points(data, groups);
  const bool equal = options.equal_size || options.size;
  const std::size_t common = common_size(groups, options);

  std::vector<group_estimate> estimates;
  for (const row_group& group : groups) {
    const auto estimate_group = [&] {
      const std::size_t size = equal ? common : group.points.size();
      require(size <= group.points.size(), "the group has ", group.points.size(),
              " distinct points, fewer than the common size of ", size);
      return recount(estimator(data.subset(std::span(group.points).first(size)), run), group);
    };
    estimates.push_back({attempt(group.label, estimate_group), group.rows.size()});
  }
  return estimates;
}

}  // namespace detail

/// One estimate for each label, in the labels' sorted order. `labels` has a string or a number for
/// each row. A group that cannot be estimated gets an error of its own.
template <std::ranges::input_range Labels>
std::vector<group_estimate> estimate_groups(const data_source& source, const Labels& labels,
                                            const group_estimator& estimator,
                                            const group_options& options = {},
                                            const run_options& run = {}) {
  using given = std::ranges::range_value_t<const Labels>;
  using key = std::conditional_t<std::is_arithmetic_v<given>, given, std::string>;
  std::map<key, std::vector<point_index>> rows_by_label;
  point_index row = 0;
  for (const auto& label : labels) {
    if constexpr (std::is_floating_point_v<given>)
      detail::require(!std::isnan(label), "the label of row ", row, " (counted from 0) is NaN");
    rows_by_label[key(label)].push_back(row++);
  }
  std::vector<detail::row_group> groups;
  for (auto& [label, rows] : rows_by_label) {
    if constexpr (std::is_arithmetic_v<given>) {
      char digits[64];
      groups.push_back(
          {{digits, std::to_chars(digits, std::end(digits), +label).ptr}, std::move(rows)});
    } else {
      groups.push_back({label, std::move(rows)});
    }
  }
  return detail::estimate_row_groups(source, std::move(groups), estimator, options, run);
}

/// The same with the default method.
template <std::ranges::input_range Labels>
std::vector<group_estimate> estimate_groups(const data_source& source, const Labels& labels,
                                            const group_options& options = {},
                                            const run_options& run = {}) {
  const auto by_default = [](const dataset& group, const run_options& same_run) {
    return estimate(group, {}, same_run);
  };
  return estimate_groups(source, labels, by_default, options, run);
}

}  // namespace graphdim
