#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/danco/statistics.hpp>
#include <graphdim/estimators/danco/table.hpp>
#include <span>
#include <utility>
#include <vector>

// DANCo's statistics on balls, as a curve over the dimension, and the ball that fits data best.

namespace graphdim::detail {

/// The statistics at the first dimensions of `danco_dimensions`.
using danco_reference = std::vector<danco_statistics>;

/// Between the two entries whose `knots` enclose `at`; straight in the logarithms.
inline danco_statistics interpolate_danco(std::span<const danco_statistics> entries,
                                          std::span<const double> knots, double at) {
  std::size_t upper = 1;
  while (upper + 1 < entries.size() && knots[upper] < at) ++upper;
  const double t = std::log(at / knots[upper - 1]) / std::log(knots[upper] / knots[upper - 1]);
  const danco_statistics& a = entries[upper - 1];
  const danco_statistics& b = entries[upper];
  return {a.distance_dimension * std::pow(b.distance_dimension / a.distance_dimension, t),
          a.mean_angle + t * (b.mean_angle - a.mean_angle),
          a.concentration * std::pow(b.concentration / a.concentration, t)};
}

inline danco_reference tabulated_reference(std::size_t size) {
  danco_reference reference;
  for (std::size_t d = 0; d < danco_dimensions.size(); ++d) {
    const auto row = std::span(danco_table).subspan(d * danco_sizes.size(), danco_sizes.size());
    reference.push_back(interpolate_danco(row, danco_sizes, real(size)));
  }
  return reference;
}

/// For another k than the table's. Stops once the balls are a fifth past the data in both
/// statistics.
inline danco_reference simulated_reference(std::size_t size, std::size_t k,
                                           const danco_statistics& data, double max_dimension,
                                           const run_options& run) {
  constexpr std::size_t queries = 4096;
  danco_reference reference;
  for (const double dimension : danco_dimensions) {
    const auto ball = simulate_danco(static_cast<std::size_t>(dimension), size, k, queries, run);
    reference.push_back(ball);
    const bool past = ball.distance_dimension > 1.2 * data.distance_dimension &&
                      ball.concentration > 1.2 * data.concentration;
    if (dimension >= 2 && (past || dimension >= max_dimension)) break;
  }
  return reference;
}

/// The dimension from 1 to `max_dimension` whose ball diverges least from the data.
inline double closest_ball(const danco_statistics& data, const danco_reference& reference,
                           std::size_t k, double max_dimension, bool integer) {
  const auto divergence = [&](double d) {
    return danco_divergence(data, interpolate_danco(reference, danco_dimensions, d), k);
  };
  std::vector<double> at_knots(reference.size());
  for (std::size_t d = 0; d < reference.size(); ++d)
    at_knots[d] = divergence(std::min(danco_dimensions[d], max_dimension));
  const auto best = static_cast<std::size_t>(std::ranges::min_element(at_knots) - at_knots.begin());

  // Golden sections between the knots beside the best one.
  double low = danco_dimensions[std::max<std::size_t>(best, 1) - 1];
  double high = std::min(danco_dimensions[std::min(best + 1, reference.size() - 1)], max_dimension);
  const auto section = [&](double from, double to) {
    constexpr double golden_share = 0.381966011250105;  // 2 - phi
    return from + golden_share * (to - from);
  };
  double inner = section(low, high);
  double least = divergence(inner);
  while (std::abs(high - low) > 1e-5 * inner) {  // `inner` is the nearer to `low`
    const double probe = section(high, low);
    if (const double found = divergence(probe); found < least) {
      low = std::exchange(inner, probe);
      least = found;
    } else {
      high = std::exchange(low, probe);
    }
  }
  for (const double end : {1.0, max_dimension})
    if (std::abs(inner - end) < 2e-5 * end) inner = end;
  if (!integer) return inner;
  const double below = std::floor(inner);
  return below < inner && divergence(below + 1) < divergence(below) ? below + 1 : below;
}

}  // namespace graphdim::detail
