#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/estimators/default/answer.hpp>
#include <graphdim/estimators/default/local_groups.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// Clouds whose parts differ in dimension.

namespace graphdim::detail::joint {

struct estimated_part {
  dimension_estimate estimate;
  double share = 0;
  std::vector<point_index> members{};
};

/// Estimates the given points as one piece.
using part_estimator = std::function<dimension_estimate(std::span<const point_index>)>;

inline bool is_surely_higher(const distribution& higher, const distribution& lower) {
  double chance = 0;
  for (const dimension_probability& a : higher)
    for (const dimension_probability& b : lower)
      chance += a.dimension > b.dimension ? a.probability * b.probability : 0;
  return chance > 0.9;
}

/// The groups that `seen` shows, each estimated. Neighbouring groups are one part unless the
/// sample can tell their dimensions apart, and the part then has the larger group's estimate.
inline std::vector<estimated_part> find_parts(const evidence& seen,
                                              std::span<const point_index> point_of,
                                              const part_estimator& estimate_part) {
  std::vector<std::vector<point_index>> groups = group_by_local_dimension(seen.graph);
  if (groups.size() < 2) return {};
  std::vector<estimated_part> parts;
  for (std::vector<point_index>& group : groups) {
    if (group.size() < min_points) return {};
    for (point_index& i : group) i = point_of[i];
    estimated_part next{estimate_part(group), real(group.size()) / real(seen.rows()), group};
    if (next.estimate.verdict != verdict_kind::single) return {};
    if (parts.empty() ||
        is_surely_higher(next.estimate.posterior, parts.back().estimate.posterior)) {
      parts.push_back(std::move(next));
      continue;
    }
    if (next.share > parts.back().share) parts.back().estimate = std::move(next.estimate);
    parts.back().share += next.share;
    parts.back().members.insert(parts.back().members.end(), group.begin(), group.end());
  }
  for (auto rest = parts.begin(); rest != parts.end(); ++rest)
    std::iter_swap(rest, std::ranges::max_element(rest, parts.end(), {}, &estimated_part::share));
  return parts;
}

/// The parts that show as given or, failing that, with the noise cut away. `value` is the
/// dimension of the whole. Fewer than two mean that the cloud is not mixed.
inline std::vector<estimated_part> find_parts(std::span<const view> views, double value,
                                              const part_estimator& estimate_part) {
  const evidence& given = views[0].found;
  std::vector<estimated_part> parts = find_parts(given, given.kept, estimate_part);
  const auto cleaner = std::ranges::find_if(
      views, [&](const view& seen) { return real(seen.place.components) >= 3 * value; });
  if (parts.size() > 1 || cleaner == views.end()) return parts;
  std::vector<point_index> point_of = cleaner->found.kept;
  for (point_index& i : point_of) i = given.kept[i];
  return find_parts(cleaner->found, point_of, estimate_part);
}

/// The largest part's answer, with an interval that spans every part of a tenth of the rows. The
/// posterior is that of the dimension at a random row. `row_of` gives the caller's row of a member.
inline dimension_estimate mixed_answer(std::span<const estimated_part> parts,
                                       const dimension_estimate& whole,
                                       std::span<const point_index> row_of) {
  dimension_estimate result = parts[0].estimate;
  result.verdict = verdict_kind::mixed;
  result.linear_rank = whole.linear_rank;
  result.rows_used = whole.rows_used;
  std::vector<weighted_distribution> posteriors;
  for (const auto& [estimate, share, members] : parts) {
    result.parts.push_back({static_cast<int>(std::lround(estimate.value)), share});
    for (point_index& i : result.part_rows.emplace_back(members)) i = row_of[i];
    posteriors.push_back({&estimate.posterior, share});
    if (share < 0.1) continue;
    result.interval = {std::min(result.interval->low, estimate.interval->low),
                       std::max(result.interval->high, estimate.interval->high)};
  }
  result.posterior = mixture(posteriors);
  result.mode = summarize(result.posterior).mode;
  return result;
}

}  // namespace graphdim::detail::joint
