#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/evidence.hpp>
#include <numeric>
#include <vector>

// The evidence as the network reads it: one list for the sample and one for each candidate.
// Any change here needs new tables from tools/calibrate.

namespace graphdim::detail::joint {

inline constexpr std::size_t max_dimension = 300;

struct features {
  feature_list sample;
  std::vector<std::size_t> dimensions;
  std::vector<feature_list> candidates;
};

/// The network gives the noise as a multiple of this length.
inline double noise_yardstick(const evidence& found) {
  return std::sqrt(found.linear.floor.variance);
}

/// Resolves the small gaps of high dimensions as well as the large ones of low dimensions.
inline double gap_size(double gap) { return std::log(std::max(gap, 0.0) + 0.02); }

inline void add_gaps(feature_list& list, const scale_shape& shape, std::size_t d) {
  const curve& level = shape.level;
  const std::size_t reach = 2 + d / 10;
  list.add(level(d) - level(1), shape.tail(d), gap_size(level(d) - level(d + 1)),
           gap_size(level(d - 1) - level(d)), gap_size(level(d + 1) - level(d + 2)),
           gap_size(level(d - std::min(d, reach)) - level(d)),
           gap_size(level(d + 1) - level(d + 1 + reach)));
}

inline void add_patch_features(feature_list& list, const scale_shape& shape, std::size_t d,
                               double log_floor) {
  add_gaps(list, shape, d);
  const auto over_floor = [&](double log_share) {
    return std::asinh(std::clamp(log_share + shape.log_variance - log_floor, -8.0, 12.0));
  };
  list.add(d + 1 < shape.points, gap_size(shape.clearest_gap(d)), over_floor(shape.level(d)),
           over_floor(shape.level(d + 1)), std::log(shape.offset(d) + 0.05),
           std::log(shape.offset(d + 1) + 0.05));
}

/// What only patches of some dozens of points can measure.
inline void add_curvature_features(feature_list& list, const scale_shape& shape, std::size_t d) {
  const auto mean_bend = [&](std::size_t first, std::size_t last) {
    double sum = 0;
    for (std::size_t axis = first; axis <= last; ++axis) sum += shape.bend(axis);
    return std::asinh(2 * sum / real(last - first + 1));
  };
  const auto unexplained = [&](std::size_t axis) {
    const bool measured = axis >= 1 && axis <= shape.residual.values.size();
    return measured ? std::asinh(shape.residual(axis) - shape.tail(axis)) : 0;
  };
  list.add(mean_bend(d, d), mean_bend(d + 1, d + 1), mean_bend(d + 2, d + 4),
           mean_bend(d - std::min<std::size_t>(d - 1, 3), d), unexplained(d - 1), unexplained(d),
           unexplained(d + 1), std::log(shape.shell(d) + 0.01),
           std::log(shape.shell(d + 1) + 0.01));
}

inline feature_list describe_sample(const evidence& found, const scale_shape& whole) {
  feature_list list = found.graph_features;
  const noise_floor& floor = found.linear.floor;
  const double log_floor = std::log(floor.variance);
  list.add(std::log(real(found.rows())), std::log(found.rough_dimension), floor.removed,
           std::log(real(floor.axes)), std::log(floor.shell + 0.02),
           std::max(log_floor - whole.log_variance, -20.0),
           std::log1p(real(found.near_duplicates) / real(found.rows())));
  const auto add_spectrum = [&](const scale_shape& shape) {
    double squares = 0;
    for (const double level : shape.level.values) squares += std::exp(2 * level);
    list.add(std::log(squares + 1e-3), shape.level(1), shape.tail(1), shape.tail(2), shape.tail(4));
    for (const double left : {0.1, 0.01, 1e-4}) {
      const auto above = std::ranges::count_if(shape.tail.values,
                                               [&](double tail) { return tail > std::log(left); });
      list.add(std::log1p(static_cast<double>(above)));
    }
  };
  add_spectrum(whole);
  for (const scale_shape& shape : found.scales) {
    add_spectrum(shape);
    const double log_size = std::max(shape.log_variance - whole.log_variance, -40.0);
    list.add(std::asinh(log_size),
             std::asinh(std::clamp(shape.log_variance - found.scales[2].log_variance, -20.0, 20.0)),
             std::log(shape.offset(1) + 0.05));
  }
  return list;
}

inline features describe(const evidence& found) {
  const linear_view& linear = found.linear;
  const scale_shape whole = in_shares({linear.variances, {}, {}, {}, {}});
  features result{describe_sample(found, whole), {}, {}};

  const std::size_t highest = std::min(linear.bound, max_dimension);
  const auto plausible = static_cast<std::size_t>(12 + 16 * found.rough_dimension);
  for (std::size_t d = 1; d <= highest; ++d)
    if (d <= plausible || d == linear.bound) result.dimensions.push_back(d);

  const double log_floor = std::log(linear.floor.variance);
  const std::size_t above_floor = linear.variances.size() - linear.floor.axes;
  for (const std::size_t d : result.dimensions) {
    feature_list& list = result.candidates.emplace_back();
    list.add(std::log(real(d)), d == 1, d == 2, std::log(real(d) / found.rough_dimension),
             linear.rank_is_known && d == linear.bound,
             linear.rank_is_known && d + 1 == linear.bound, d == above_floor, d > above_floor,
             d > linear.columns);
    add_gaps(list, whole, d);
    for (const scale_shape& shape : found.scales) add_patch_features(list, shape, d, log_floor);
    for (const scale_shape& shape : std::span(found.scales).subspan(2))
      add_curvature_features(list, shape, d);
  }
  return result;
}

}  // namespace graphdim::detail::joint
