#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/estimators/farahmand.hpp>
#include <graphdim/estimators/local/shape.hpp>
#include <graphdim/estimators/local/types.hpp>
#include <graphdim/estimators/mom.hpp>
#include <graphdim/estimators/pca.hpp>
#include <graphdim/estimators/tle.hpp>
#include <numbers>
#include <span>
#include <vector>

// From one neighbourhood to a dimension, by any estimator.

namespace graphdim::detail {

inline constexpr std::size_t fewest_neighbors = 4;

/// The neighbours of one row or query.
struct neighborhood {
  point_index center;
  near_points near;
  /// The point of the cloud at the centre. A query has one only if it equals one.
  std::optional<point_index> self;

  /// The points that make the neighbourhood's shape.
  std::vector<point_index> members() const {
    std::vector<point_index> all(near.points.begin(), near.points.end());
    if (self) all.push_back(*self);
    return all;
  }
};

/// Calls its argument with each neighbourhood, on any thread.
using neighborhood_loop = std::function<void(const std::function<void(const neighborhood&)>&)>;

inline void check_options(const local_options& options) {
  const std::size_t k = options.k.value_or(options.default_k());
  require<option_error>(k >= fewest_neighbors && k <= max_patch, "local needs k from ",
                        fewest_neighbors, " to ", max_patch, ", not ", k);
  require<option_error>(options.radius.value_or(1) > 0, "local needs a radius above 0");
  require<option_error>(!options.method || options.estimator == local_method::automatic,
                        "local takes an estimator or a method, not both");
}

inline bool reads_distances_alone(local_method estimator) {
  return estimator == local_method::mle || estimator == local_method::mom ||
         estimator == local_method::fsa;
}

inline void require_valid(bool is_valid, local_method estimator, const std::string& input) {
  require<unsupported_input>(is_valid, "local ",
                             option_names(estimator)[static_cast<std::size_t>(estimator)],
                             " is not valid for ", input, "; auto, mle, mom and fsa are");
}

/// How many of these rising distances belong to a neighbourhood of that radius.
inline std::size_t count_within(std::span<const double> distances, double radius) {
  const auto inside = std::ranges::upper_bound(distances, radius) - distances.begin();
  return std::max(static_cast<std::size_t>(inside), std::min(fewest_neighbors, distances.size()));
}

/// For an estimator that `reads_distances_alone`. `cap` is that of `fsa`.
inline local_reading read_distances(local_method estimator, std::span<const double> r, double cap) {
  const double root = std::sqrt(real(r.size() - 1));  // the relative error of mle is 1 / root
  if (estimator == local_method::mom)
    return reading_with_error(mom_dimension(r), 1.1 / root, r.size());
  if (estimator == local_method::fsa)
    return reading_with_error(farahmand_dimension(r, cap), 1 / (std::numbers::ln2 * root),
                              r.size());
  return mle_reading(r);
}

struct neighborhood_reader {
  const patch_source& patches;
  const local_options& options;
  local_method estimator;
  run_options run;  ///< For work inside a parallel loop.
  bool is_curved = false;

  local_reading operator()(const neighborhood& hood) const {
    local_reading reading =
        options.method ? by_method(hood)
        : reads_distances_alone(estimator)
            ? read_distances(estimator, hood.near.distances, farahmand_cap(patches.data().origin()))
            : by_sample(hood);
    reading.radius = hood.near.distances[(options.radius ? hood.near.size() : reading.k) - 1];
    if (options.radius) reading.k = hood.near.size();
    return reading;
  }

 private:
  local_reading by_method(const neighborhood& hood) const {
    std::vector<point_index> members = hood.members();
    std::ranges::sort(members);  // a dataset is in random order
    const dataset& data = patches.data();
    try {
      const dimension_estimate result = options.method(data.subset(members), run);
      return {result.value,
              result.interval.value_or(dimension_interval{result.value, result.value}),
              hood.near.size()};
    } catch (const data_error& failure) {
      fail("among the ", hood.near.size(), " neighbours of row ",
           data.origin().row_of_point[hood.center], " (counted from 0), ", failure.what());
    }
  }

  /// A patch costs the square of its size, so a random sample stands for a crowded ball.
  local_reading by_sample(const neighborhood& hood) const {
    const std::size_t most = estimator == local_method::automatic ? patch_sizes.back() : 256;
    if (!options.radius || hood.near.size() <= most) return by_patch(hood.center, hood.near);
    std::vector<point_index> points(hood.near.points.begin(), hood.near.points.end());
    std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(most));
    const point_index first_left_out = points[most];
    points.clear();
    std::vector<double> distances;
    for (std::size_t j = 0; j < hood.near.size(); ++j) {
      if (hood.near.points[j] >= first_left_out) continue;
      points.push_back(hood.near.points[j]);
      distances.push_back(hood.near.distances[j]);
    }
    return by_patch(hood.center, {points, distances});
  }

  local_reading by_patch(std::size_t center, near_points near) const {
    if (estimator == local_method::automatic)
      return read_shape(patches, center, near, is_curved, !options.radius, run);
    const std::size_t k = near.size();
    const double unit = near.distances.back();
    if (estimator == local_method::pca) {
      const patch_eigenvalues spectrum(patch_moments(patches, center, near.points, unit, run), run);
      return whole_reading(spectrum.count_above(pca_options().threshold), k);
    }
    const auto products = patches.products(center, near.points, unit, run);
    if (estimator == local_method::tle)
      return reading_with_error(tle_dimension(products), 0.7 / std::sqrt(real(k - 1)), k);
    return ess_reading(area_skewness.dimension(centered_products(products, k, run), run), k);
  }
};

/// A value from here on means that the distances tie.
inline constexpr double highest_local_value = 1e9;

inline local_point point_of(const local_reading& reading, double unit) {
  return {static_cast<int>(std::lround(reading.value)), reading.value, reading.interval,
          reading.radius * unit, reading.k};
}

/// Sets the size of the neighbourhoods, and notes those that the radius left too small.
inline void record_sizes(const local_options& options, local_estimate& result) {
  bool is_widened = false;
  for (const local_point& row : result.rows) {
    result.k = std::max(result.k, row.k);
    is_widened = is_widened || row.radius > options.radius.value_or(row.radius);
  }
  if (!is_widened) return;
  result.notes.push_back(
      {"radius-widened", text("Some rows have fewer than ", fewest_neighbors,
                              " neighbours within the radius, so theirs was widened.")});
}

}  // namespace graphdim::detail
