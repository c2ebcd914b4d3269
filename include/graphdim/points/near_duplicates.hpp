#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/random.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/point_source.hpp>
#include <limits>
#include <span>
#include <tuple>
#include <vector>

// Rows that differ only by rounding. Left apart, each pair looks like a cloud of dimension 0.

namespace graphdim::detail {

/// A row placed on a line, where near rows have near keys.
struct placed_row {
  double key = 0;
  double magnitude = 0;  ///< What its rounding errors are relative to.
  point_index row = 0;
  point_index index = 0;  ///< For the caller.

  friend bool operator<(const placed_row& a, const placed_row& b) {
    return std::tie(a.key, a.row) < std::tie(b.key, b.row);
  }
};

/// Relative differences that a few roundings can cause: 8 and 16 units in the last place.
inline constexpr double float_last_bits = 0x1p-20;
inline constexpr double double_last_bits = 0x1p-48;
/// A larger group may be a tight cluster with a dimension of its own, unless the number format is
/// too coarse to resolve it.
inline constexpr std::size_t few_copies = 8;

using placed_distance = function_ref<double(const placed_row&, const placed_row&)>;

/// For each of `sorted`, the position of its group's leader: itself, or one of the last `lookback`
/// leaders that is within `precision` times its magnitude.
inline std::vector<point_index> group_near_rows(std::span<const placed_row> sorted,
                                                double precision, std::size_t lookback,
                                                placed_distance distance) {
  std::vector<point_index> leader_of = first_indices(sorted.size());
  std::vector<point_index> leaders;
  for (point_index i = 0; i < sorted.size(); ++i) {
    const double tolerance = precision * sorted[i].magnitude;
    for (std::size_t back = 1; back <= std::min(lookback, leaders.size()); ++back) {
      const point_index leader = leaders[leaders.size() - back];
      if (sorted[i].key - sorted[leader].key > tolerance) break;
      if (distance(sorted[i], sorted[leader]) > tolerance) continue;
      leader_of[i] = leader;
      break;
    }
    if (leader_of[i] == i) leaders.push_back(i);
  }
  return leader_of;
}

/// Keeps the first row of each group of at most `largest_group`, and points `first_copy` at it.
inline void merge_groups(std::vector<placed_row>& sorted, std::span<const point_index> leader_of,
                         std::size_t largest_group, std::span<point_index> first_copy) {
  std::vector<std::size_t> members(sorted.size());
  std::vector<point_index> first_row(sorted.size(), max_rows);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    ++members[leader_of[i]];
    first_row[leader_of[i]] = std::min(first_row[leader_of[i]], sorted[i].row);
  }
  for (std::size_t i = 0; i < sorted.size(); ++i)
    if (members[leader_of[i]] <= largest_group) first_copy[sorted[i].row] = first_row[leader_of[i]];
  for (point_index& first : first_copy) first = first_copy[first];
  std::erase_if(sorted, [&](const placed_row& r) { return first_copy[r.row] != r.row; });
}

/// Merges rows within `precision`, but only if a gap in scale sets them apart: where a wider
/// tolerance merges many more, they are ordinary neighbours in densely sampled or coarse data.
inline void merge_near_rows(std::vector<placed_row>& sorted, double precision,
                            std::size_t largest_group, std::span<point_index> first_copy,
                            placed_distance distance) {
  constexpr std::size_t lookback = 32;     // keeps the time linear when many keys are close
  constexpr std::size_t fewest_left = 16;  // fewer are a small cloud far from the origin
  constexpr double gap = 8;                // the wider tolerance, as a multiple of `precision`
  const auto count_leaders = [](const std::vector<point_index>& leader_of) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < leader_of.size(); ++i) count += leader_of[i] == i ? 1U : 0U;
    return count;
  };
  const auto leader_of = group_near_rows(sorted, precision, lookback, distance);
  const std::size_t left = count_leaders(leader_of);
  if (left == sorted.size() || left < fewest_left) return;
  const std::size_t wider =
      count_leaders(group_near_rows(sorted, gap * precision, lookback, distance));
  const std::size_t few_more = std::min(sorted.size() - left, left) / 4;
  if (wider + few_more >= left) merge_groups(sorted, leader_of, largest_group, first_copy);
}

/// What points are projected on, to give the keys of `placed_row`.
inline std::vector<double> key_direction(std::size_t columns) {
  std::vector<double> direction(columns);
  random_source random(0);
  for (double& x : direction) x = random.normal();
  return direction;
}

/// Merges the points that differ only by rounding, and returns the `index` of each that is left.
/// `placed` has the point with index i in place i.
inline std::vector<point_index> merge_near_points(std::vector<placed_row> placed, bool is_float,
                                                  std::span<point_index> first_copy,
                                                  placed_distance distance) {
  const std::size_t count = placed.size();
  bucket_sort(placed,
              [](const placed_row& row) { return sort_key(ordered_bits(row.key), row.row); });
  if (!is_float) merge_near_rows(placed, double_last_bits, max_rows, first_copy, distance);
  // Doubles have often been floats before, and were then scaled or printed.
  merge_near_rows(placed, float_last_bits, is_float ? max_rows : few_copies, first_copy, distance);
  if (placed.size() == count) return first_indices(count);
  std::vector<point_index> left(placed.size());
  for (std::size_t i = 0; i < left.size(); ++i) left[i] = placed[i].index;
  std::sort(left.begin(), left.end());
  return left;
}

}  // namespace graphdim::detail
