#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/groups.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/selected_rows.hpp>
#include <memory>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A row that stands in two groups is a point of both.
inline void find_group_points(const provenance& origin, std::vector<row_group>& groups) {
  std::size_t labels = 0;
  for (const row_group& group : groups) labels += group.rows.size();
  require(labels == origin.rows, "there are ", labels, " labels for ", origin.rows,
          " rows; give one label a row");
  const auto none = static_cast<point_index>(origin.row_of_point.size());
  std::vector<point_index> point_of_row(origin.rows, none);
  for (point_index i = 0; i < none; ++i) point_of_row[origin.row_of_point[i]] = i;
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

/// Calls `estimate_group(group, points)` with all of a group's points, or the common number.
std::vector<group_estimate> for_each_group(const std::vector<row_group>& groups,
                                           const group_options& options,
                                           const auto& estimate_group) {
  const bool equal = options.equal_size || options.size;
  const std::size_t common = common_size(groups, options);
  std::vector<group_estimate> estimates;
  for (const row_group& group : groups) {
    const auto work = [&] {
      const std::size_t size = equal ? common : group.points.size();
      require(size <= group.points.size(), "the group has ", group.points.size(),
              " distinct points, fewer than the common size of ", size);
      return estimate_group(group, std::span(group.points).first(size));
    };
    estimates.push_back({attempt(group.label, work), group.rows.size()});
  }
  return estimates;
}

GRAPHDIM_INLINE std::vector<group_estimate> estimate_row_groups(const data_source& source,
                                                                std::vector<row_group> groups,
                                                                const group_estimator& estimator,
                                                                const group_options& options,
                                                                const run_options& run) {
  const dataset data = begin_estimate({"grouping", needs::any_distance}, source, 1, run);
  find_group_points(data.origin(), groups);
  return for_each_group(groups, options, [&](const row_group& group, auto points) {
    return recount(estimator(data.subset(points), run), group);
  });
}

/// One row for each of those points of the group, in the caller's order.
inline std::vector<point_index> rows_for(std::span<const point_index> points,
                                         const row_group& group, const provenance& origin) {
  std::set<point_index> wanted;
  for (const point_index point : points) wanted.insert(origin.row_of_point[point]);
  std::vector<point_index> rows;
  for (const point_index row : group.rows)
    if (wanted.erase((*origin.first_copy)[row]) > 0) rows.push_back(row);
  return rows;
}

GRAPHDIM_INLINE std::vector<group_estimate> estimate_unprepared_groups(
    const data_source& source, std::vector<row_group> groups,
    const std::function<dimension_estimate(const data_source&, const run_options&)>& estimator,
    const group_options& options, const run_options& run) {
  const point_source* const all = source.points();
  if (all == nullptr)
    return estimate_row_groups(source, std::move(groups), estimator, options, run);
  require(all->rows() > 0, "there are no rows to group");
  refuse_distance_matrix(*all);
  row_classes classes = classify_rows(*all, run);
  const provenance origin{
      .rows = all->rows(),
      .first_copy = std::make_shared<std::vector<point_index>>(std::move(classes.first_copy)),
      .row_of_point = std::move(classes.distinct)};
  find_group_points(origin, groups);
  return for_each_group(groups, options, [&](const row_group& group, auto points) {
    const bool is_whole = points.size() == group.points.size();
    const std::vector<point_index> rows = is_whole ? group.rows : rows_for(points, group, origin);
    dimension_estimate result = estimator(select_rows(*all, rows), run);
    for (note& remark : result.notes)
      if (remark.row) remark = note_on_row(remark.code, rows[*remark.row], remark.predicate);
    return is_whole ? result : recount(std::move(result), group);
  });
}

}  // namespace graphdim::detail
