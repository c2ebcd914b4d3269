#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/ess.hpp>
#include <graphdim/estimators/ess/skewness.hpp>
#include <graphdim/estimators/mle.hpp>
#include <graphdim/statistics/patch_spectrum.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <optional>
#include <vector>

// The default dimension at a point. It reads the shape of the neighbourhood, which even spacing
// does not disturb: the number of directions if the patch is flat, and its skewness if it is not.

namespace graphdim::detail {

inline constexpr std::array<std::size_t, 5> patch_sizes{16, 24, 32, 48, 64};

/// ESS on a centred patch. Centring tilts each pair by 1 / (size - 1), which would make
/// small patches of high dimension read low: this takes that out, to within 2% in simulation.
inline double skewed_dimension(const matrix<double>& centered) {
  const double size = real(centered.rows());
  const double tilt = 1 / ((size - 1) * (size - 1));
  const double inverse =
      (1 / area_skewness.dimension(centered) - tilt) / std::max(0.8, 1 - 7 * tilt);
  return 1 / std::clamp(inverse, tilt / 4, 1.0);
}

struct patch_choice {
  std::size_t k;
  /// Whether the skewness climbs by a tenth with the size: then curvature inflates it at every
  /// size.
  bool curved = false;
};

/// Noise inflates the skewness of small patches and curvature that of large ones. Of the sizes
/// within 4% of the least inflated, takes the first with eight points to a dimension and eight to
/// spare. No patch but the smallest holds over a quarter of the cloud.
inline patch_choice choose_patch_size(const neighborhoods& hoods, const run_options& run) {
  std::vector<std::size_t> sizes;
  for (const std::size_t k : patch_sizes)
    if (k <= hoods.k() && (sizes.empty() || 4 * k <= hoods.size())) sizes.push_back(k);
  if (sizes.empty()) return {hoods.k()};

  const std::size_t probes = std::min<std::size_t>(hoods.size(), 512);
  matrix<double> inverses(sizes.size(), probes);
  parallel_for(probes, 32, run, "choosing a size", [&](std::size_t i) {
    const matrix<double> products = patch_products(hoods.data, hoods.graph, i, run);
    for (std::size_t s = 0; s < sizes.size(); ++s)
      inverses(s, i) = 1 / skewed_dimension(centered_products(products, sizes[s]));
  });
  std::vector<double> dimensions(sizes.size());
  for (std::size_t s = 0; s < sizes.size(); ++s) dimensions[s] = 1 / mean(inverses.row(s));

  const double lowest = *std::ranges::min_element(dimensions);
  patch_choice choice{sizes[0], dimensions.back() > 1.1 * lowest};
  for (std::size_t s = 0; s < sizes.size(); ++s) {
    if (dimensions[s] > 1.04 * lowest) continue;
    choice.k = sizes[s];
    if (real(sizes[s]) >= 8 * dimensions[s] + 8) break;
  }
  return choice;
}

/// The first count of directions, up to `most`, after which the spectrum drops by the factor `gap`
/// and leaves under a fifth of the variance. `skewed` is the dimension by skewness: a count below
/// about 0.7 of it means only that the patch is elongated.
inline std::optional<std::size_t> flat_directions(const matrix<double>& products, double skewed,
                                                  std::size_t most, double gap,
                                                  const run_options& run) {
  const double least = 0.7 * skewed - 0.2;
  if (!(least < real(most))) return std::nullopt;
  std::vector<double> values = patch_spectrum(products, run);
  values.push_back(0);
  const double total = rank_rules::total(values);
  double held = 0;
  for (std::size_t count = 1; count <= most && count < values.size(); ++count) {
    held += values[count - 1];
    if (real(count) > least && held > 0.8 * total && values[count] < gap * values[count - 1])
      return count;
  }
  return std::nullopt;
}

/// What one neighbourhood says.
struct local_reading {
  double value = 0;
  dimension_interval interval{};
  std::size_t k = 0;
};

inline local_reading reading_with_error(double value, double relative_error, std::size_t k) {
  return {value, relative_interval(value, relative_error), k};
}

inline local_reading ess_reading(double value, std::size_t k) {
  return reading_with_error(value, ess_patch_error(k, value), k);
}

inline local_reading whole_reading(std::size_t count, std::size_t k) {
  return {real(count), {real(count), real(count)}, k};
}

inline local_reading mle_reading(std::span<const double> r) {
  return reading_with_error(mle_dimension(r, /*unbiased=*/false), 1 / std::sqrt(real(r.size() - 1)),
                            r.size());
}

inline local_reading read_shape(const neighborhoods& hoods, std::size_t i, patch_choice choice,
                                const run_options& run) {
  const std::size_t k = choice.k;
  const auto r = hoods.graph.distances(i).first(k);
  const auto products =
      patch_products(hoods.data, i, hoods.graph.neighbors(i).first(k), r.back(), run);
  const auto centered = centered_products(products, k);
  const double skewed = skewed_dimension(centered);
  local_reading reading = ess_reading(skewed, k);
  if (const auto flat = flat_directions(centered, skewed, k / 2, 1.0 / 4, run)) {
    reading = whole_reading(*flat, k);
  } else if (const local_reading spaced = mle_reading(r); choice.curved && spaced.value < skewed) {
    reading = {spaced.value, {spaced.interval.low, std::max(spaced.interval.high, skewed)}, k};
  }

  // Near a fold or a crossing, a smaller patch may be flat in fewer directions. Seen from the point
  // itself, directions stay evenly spread even at a boundary, which small patches need.
  for (std::size_t small = 8; small < k && reading.value > 1; small *= 2) {
    const double small_skewed = skewed_dimension(centered_products(products, small));
    const auto below = static_cast<std::size_t>(std::ceil(std::min(reading.value, real(k)))) - 1;
    const auto flat = flat_directions(patch_cosines(products, small), small_skewed,
                                      std::min(small / 4, below), 1.0 / 3, run);
    if (flat) reading = whole_reading(*flat, small);
  }
  return reading;
}

}  // namespace graphdim::detail
