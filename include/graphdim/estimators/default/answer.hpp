#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/arbiter.hpp>
#include <graphdim/estimators/default/views.hpp>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// From the views of one cloud to a verdict, a value, an interval, a scale and a noise level.

namespace graphdim::detail::joint {

/// The radius of the neighbourhoods whose spectrum shows this dimension most clearly; if none does,
/// that of the neighbourhoods nearest in size to the graph's.
inline double scale_of(const evidence& found, std::size_t dimension) {
  const scale_shape* clearest = &found.scales[2];
  double widest_gap = 0.5;
  for (const scale_shape& shape : std::span(found.scales).first(scale_count - 1)) {
    const double gap = shape.level(dimension) - shape.level(dimension + 1);
    if (shape.points < 2 * dimension + 2 || gap <= widest_gap + 0.1) continue;
    widest_gap = gap;
    clearest = &shape;
  }
  return clearest->radius;
}

/// The noise in each coordinate, if there is more likely some than none: the floor of the spectrum
/// if there is one; else what a quadratic leaves in the smallest patches that are clearly wider
/// than the noise; else the reader's guess.
inline std::optional<double> noise_of(const view& given, std::size_t dimension) {
  const evidence& found = given.found;
  const std::vector<std::size_t>& candidates = given.described.dimensions;
  const auto at = std::ranges::find(candidates, dimension);
  if (at == candidates.end() || dimension >= found.linear.bound) return {};
  // Where the reader took the noise for dimensions, its word on the noise counts for nothing.
  if (real(dimension) < given.summary.interval->low) {
    const bool has_floor = 2 * found.linear.floor.axes >= found.linear.variances.size() - dimension;
    return has_floor ? std::optional(noise_yardstick(found)) : std::nullopt;
  }
  const noise_reading& noise = given.read.noise[static_cast<std::size_t>(at - candidates.begin())];
  if (noise.log_odds <= 0) return {};
  if (found.linear.floor.removed) return noise_yardstick(found);
  const double guess = noise_yardstick(found) * std::exp(noise.log_size);
  const double normal_axes = real(found.linear.bound - dimension);
  for (const scale_shape& shape : std::span(found.scales).subspan(2, 3)) {
    if (dimension <= shape.residual.values.size() &&
        shape.radius > 4 * guess * std::sqrt(normal_axes))
      return std::sqrt(std::exp(shape.residual(dimension) + shape.log_variance) / normal_axes);
  }
  return guess;
}

/// How fast the count of neighbours grows, from the 6th to the last. It uses every point and no
/// network, so it is steady; leaving out the nearest spares it from near-duplicates.
inline double resolved_dimension(const neighbor_graph& graph) {
  constexpr std::size_t inner = 6;
  const double growth = mean(log_radius_ratios(graph, inner, graph.k(), graph.size()));
  return std::max(expected_log_ratio(inner, graph.k()) / growth, 1.0);
}

/// The answer for a cloud whose dimension stands still at no scale.
inline dimension_estimate unresolved_answer(const view& given, int highest) {
  dimension_estimate result = summarize(capped(given.read.posterior, highest));
  result.verdict = verdict_kind::unresolved;
  result.value = std::min<double>(resolved_dimension(given.found.graph), highest);
  result.interval = {std::min(result.interval->low, std::floor(result.value)),
                     std::max(result.interval->high, std::ceil(result.value))};
  result.scale = given.found.scales[2].radius;
  return result;
}

inline dimension_estimate single_answer(std::span<const view> views, distribution posterior,
                                        int highest) {
  const view& given = views[0];
  const double novelty = std::ranges::min_element(views, {}, [](const view& v) {
                           return v.read.novelty;
                         })->read.novelty;
  if (novelty > 1) posterior = blurred(posterior, std::min(0.2 * novelty, 0.4));
  dimension_estimate result = summarize(capped(std::move(posterior), highest));
  result.verdict = verdict_kind::single;
  if (novelty > 1) {
    result.notes.push_back({"unfamiliar-data",
                            "These points are unlike the samples that the method was calibrated "
                            "on, so the interval was widened."});
  }
  const double as_given = std::min<double>(given.summary.value, highest);
  if (as_given > 1.25 * result.value + 0.5) {
    result.notes.push_back(
        {"leading-components",
         text("As given, the points read as ", one_decimal(as_given),
              ". Their leading principal components show that the rest is noise or curvature.")});
  }
  const auto dimension = static_cast<std::size_t>(std::lround(result.value));
  // Axes past a known bound are those of a period or of sparsity, and no noise.
  if (std::cmp_less(dimension, highest)) result.noise = noise_of(given, dimension);
  result.scale = scale_of(given.found, dimension);
  return result;
}

/// Whether no dimension has half of the probability near it: within 25%, and one more.
/// Half is not enough if the rest lies over twenty times as high or as low.
inline bool is_scattered(const distribution& posterior) {
  const dimension_interval range = *summarize(posterior).interval;
  const double enough = range.high > 20 * range.low ? 0.85 : 0.5;
  return std::ranges::none_of(posterior, [&](const dimension_probability& center) {
    double near = 0;
    for (const auto [dimension, probability] : posterior)
      near += std::abs(dimension - center.dimension) <= 1 + center.dimension / 4 ? probability : 0;
    return near >= enough;
  });
}

/// A posterior that lies wholly below what the sample resolves calls the rest noise. That is a
/// strong claim, so lower odds overrule it.
inline bool has_no_dimension(double log_odds, const distribution& posterior,
                             const neighbor_graph& graph) {
  const bool claims_noise = summarize(posterior).interval->high < resolved_dimension(graph);
  return log_odds > (claims_noise ? std::log(1.0 / 9) : 0) || is_scattered(posterior);
}

/// On a cloud that is typical of its own, far larger prior, the reader is as good a judge as the
/// arbiter. Where the two roughly agree, their posteriors are averaged. Fewer components cannot
/// show more dimensions, so there the arbiter may only lower the answer.
inline distribution with_second_opinion(distribution ruled, const view& given) {
  constexpr double typical_novelty = 0.05;
  constexpr double rough_agreement = 0.3;
  const double rise = std::log(summarize(ruled).value / given.summary.value);
  if (given.read.novelty >= typical_novelty || std::abs(rise) >= rough_agreement) return ruled;
  if (rise > 0) return given.read.posterior;
  return mixture(
      std::array<weighted_distribution, 2>{{{&ruled, 0.5}, {&given.read.posterior, 0.5}}});
}

/// The estimate for a cloud taken as one piece, whose dimension cannot exceed `highest`.
inline dimension_estimate answer(std::span<const view> views, int highest, const run_options& run) {
  distribution posterior = views[0].read.posterior;
  bool is_unresolved = false;
  if (views.size() > 1) {
    std::vector<features> inputs;
    for (const view& seen : views) inputs.push_back(describe_for_arbiter(seen));
    ruling ruled = arbitrate(inputs, posterior, run);
    posterior = capped(with_second_opinion(std::move(ruled.posterior), views[0]), highest);
    is_unresolved = has_no_dimension(ruled.log_odds_of_none, posterior, views[0].found.graph);
  }
  dimension_estimate result = is_unresolved ? unresolved_answer(views[0], highest)
                                            : single_answer(views, std::move(posterior), highest);

  const linear_view& linear = views[0].found.linear;
  const double bound = std::min<double>(real(linear.bound), highest);
  if (result.interval->high >= 0.9 * max_dimension && bound > max_dimension) {
    result.interval->high = bound;
    result.notes.push_back(
        {"beyond-calibration",
         text("The calibration ends at dimension ", max_dimension,
              ", and these points may have more, so the interval is open at the top.")});
  }
  result.linear_rank = {static_cast<int>(rank_rules::holding(linear.variances, 0.9)),
                        static_cast<int>(rank_rules::holding(linear.variances, 0.99))};
  result.rows_used = views[0].found.rows();
  return result;
}

}  // namespace graphdim::detail::joint
