#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/ess/skewness.hpp>
#include <graphdim/estimators/local/reading.hpp>
#include <graphdim/statistics/patch_eigenvalues.hpp>
#include <optional>
#include <vector>

// The default dimension at a point. It reads the shape of the neighbourhood, which even spacing
// does not disturb: the number of directions if the patch is flat, and its skewness if it is not.

namespace graphdim::detail {

inline constexpr std::array<std::size_t, 5> patch_sizes{16, 24, 32, 48, 64};

/// ESS on a centred patch. Centring tilts each pair by 1 / (size - 1), which would make
/// small patches of high dimension read low: this takes that out, to within 2% in simulation.
inline double skewed_dimension(const matrix<double>& centered, const run_options& run) {
  const double size = real(centered.rows());
  const double tilt = 1 / ((size - 1) * (size - 1));
  const double inverse =
      (1 / area_skewness.dimension(centered, run) - tilt) / std::max(0.8, 1 - 7 * tilt);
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
inline patch_choice choose_patch_size(const neighborhoods& hoods, const patch_source& patches,
                                      const run_options& run) {
  std::vector<std::size_t> sizes;
  for (const std::size_t k : patch_sizes)
    if (k <= hoods.k() && (sizes.empty() || 4 * k <= hoods.size())) sizes.push_back(k);
  if (sizes.empty()) return {hoods.k()};

  const std::size_t probes = std::min<std::size_t>(hoods.size(), 512);
  matrix<double> inverses(sizes.size(), probes);
  parallel_for(probes, 32, run, "choosing a size", [&](std::size_t i) {
    const matrix<double> products = patches.products(hoods.graph, i, run);
    for (std::size_t s = 0; s < sizes.size(); ++s)
      inverses(s, i) = 1 / skewed_dimension(centered_products(products, sizes[s], run), run);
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

/// A count of directions that hold a patch, and the ratio of the next eigenvalue to their last.
struct flatness {
  std::size_t count;
  double drop;
};

/// The first count of directions, up to `most`, after which the spectrum drops by the factor `gap`
/// and leaves under a fifth of the variance. `skewed` is the dimension by skewness: a count below
/// about 0.7 of it means only that the patch is elongated.
inline std::optional<flatness> flat_directions(const auto& make_products, double skewed,
                                               std::size_t most, double gap,
                                               const run_options& run) {
  const double least = 0.7 * skewed - 0.2;
  if (!(least < real(most))) return std::nullopt;
  const patch_eigenvalues spectrum(make_products(), run);
  const std::vector<double> values = spectrum.leading(most + 1);
  double held = 0;
  for (std::size_t count = 1; count <= most; ++count) {
    held += values[count - 1];
    if (real(count) > least && held > 0.8 * spectrum.total() &&
        values[count] < gap * values[count - 1])
      return flatness{count, values[count] / values[count - 1]};
  }
  return std::nullopt;
}

/// The same for a whole patch, whose `centered` products are at hand.
inline std::optional<flatness> flat_patch(const dataset& data, std::size_t center, near_points near,
                                          const matrix<double>& centered, double skewed,
                                          std::size_t most, double gap, const run_options& run) {
  const bool is_narrow =
      data.offers().coordinates && data.origin().varying_columns.size() < near.size();
  const auto moments = [&] {
    return is_narrow
               ? patch_moments(patch_source(data), center, near.points, near.distances.back(), run)
               : centered;
  };
  return flat_directions(moments, skewed, most, gap, run);
}

/// With a drop this steep, what is left cannot be a direction that noise hides.
inline constexpr double sharp_drop = 0.1;

/// `may_shrink` lets a smaller patch win.
inline local_reading read_shape(const patch_source& patches, std::size_t center, near_points near,
                                bool is_curved, bool may_shrink, const run_options& run) {
  const std::size_t k = near.size();
  const auto products = patches.products(center, near.points, near.distances.back(), run);
  const auto centered = centered_products(products, k, run);
  const double skewed = skewed_dimension(centered, run);
  local_reading reading = ess_reading(skewed, k);
  if (const auto flat =
          flat_patch(patches.data(), center, near, centered, skewed, k / 2, 1.0 / 4, run)) {
    reading = whole_reading(flat->count, k);
    reading.is_sharp = flat->drop < sharp_drop;
  } else if (const auto spaced = mle_reading(near.distances); is_curved && spaced.value < skewed) {
    reading = {spaced.value, {spaced.interval.low, std::max(spaced.interval.high, skewed)}, k};
  }

  // Near a fold or a crossing, a smaller patch may be flat in fewer directions. Seen from the point
  // itself, directions stay evenly spread even at a boundary, which small patches need.
  for (std::size_t small = 8; may_shrink && small < k && reading.value > 1; small *= 2) {
    const double small_skewed = skewed_dimension(centered_products(products, small, run), run);
    const auto below = static_cast<std::size_t>(std::ceil(std::min(reading.value, real(k)))) - 1;
    const auto flat = flat_directions([&] { return patch_cosines(products, small); }, small_skewed,
                                      std::min(small / 4, below), 1.0 / 3, run);
    if (flat) reading = whole_reading(flat->count, small);
  }
  return reading;
}

}  // namespace graphdim::detail
