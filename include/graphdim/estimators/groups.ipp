#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/groups.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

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
    require<unsupported_input>(group.points.back() != none,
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
  if (auto merged = duplicates_caution({.duplicates = result.duplicates}))
    result.notes.push_back(std::move(*merged));
  return result;
}

GRAPHDIM_INLINE std::vector<group_estimate> estimate_row_groups(const data_source& source,
                                                                std::vector<row_group> groups,
                                                                const group_estimator& estimator,
                                                                const group_options& options,
                                                                const run_options& run) {
  const dataset data = begin_estimate({"grouping", needs::any_distance}, source, 1, run);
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

}  // namespace graphdim::detail
