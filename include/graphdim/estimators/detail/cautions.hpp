#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/method_list.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/points/provenance.hpp>
#include <optional>
#include <string>
#include <vector>

// Notes on the input, and on a method's assumptions where they fail. Each is empty if all is well.

namespace graphdim::detail {

/// A check looks at this many points at most. They are a random sample.
inline constexpr std::size_t probed_points = 2000;

inline double one_decimal(double value) { return std::round(10 * value) / 10; }

inline std::optional<note> duplicates_caution(const provenance& origin) {
  if (origin.duplicates == 0) return {};
  const std::string rounding =
      text(", of which ", origin.near_duplicates, " differed in the last bits");
  return note{"duplicates-merged",
              text("Merged ", origin.duplicates,
                   origin.duplicates == 1 ? " duplicate row" : " duplicate rows",
                   origin.near_duplicates > 0 ? rounding : "", ".")};
}

inline std::optional<note> metric_caution(const provenance& origin) {
  if (origin.metric) return {};
  return note{"not-a-metric",
              "The distances break the triangle inequality. If they are squares, as "
              "1 - cosine is, say so: squares halve the estimate."};
}

/// On distances that random points on a manifold would not have.
inline std::optional<note> spacing_caution(const neighbor_graph& graph) {
  constexpr double tie = 1e-6;  // relative, and above the rounding of single precision
  if (graph.k() < 2) return {};
  const std::vector<double> nearest = log_radius_ratios(graph, 1, 2, probed_points);
  const double count = real(nearest.size());
  const auto ties = std::ranges::count_if(nearest, [](double ratio) { return ratio < tie; });
  if (const double share = static_cast<double>(ties) / count; share > 0.1) {
    return note{"tied-distances",
                text("For ", std::lround(100 * share),
                     "% of the points the two nearest neighbours are equally far, as on a grid "
                     "or after rounding. Methods that read distances can be far off there.")};
  }
  if (graph.k() < checked_neighbors) return {};
  const double close = expected_log_ratio(1, 2) / mean(nearest);
  const double wide =
      dimension_between(graph, checked_neighbors / 2, checked_neighbors, probed_points);
  // A factor of 1.4 is more than boundaries and curvature give. The second term is sampling error.
  const double tolerance = 0.35 + 4 / std::sqrt(count);
  if (!(std::abs(std::log(close / wide)) > tolerance)) return {};
  return note{"depends-on-scale",
              text("Distances give ", one_decimal(close), " at the 2 nearest neighbours and ",
                   one_decimal(wide), " at ", checked_neighbors,
                   ", as with even spacing, noise or near duplicates. Look at the "
                   "dimension over scale.")};
}

/// On a value from a sum of edge lengths that is clearly below what ratios of distances give. A few
/// long edges can rule a sum, but not a mean of logarithms.
inline std::optional<note> gap_caution(const neighbor_graph& graph, double value) {
  if (graph.k() < checked_neighbors) return {};
  const double by_ratios =
      dimension_between(graph, checked_neighbors / 2, checked_neighbors, probed_points);
  // Without gaps the two agree within a fifth. The second term is sampling error.
  const double tolerance = 0.2 + 2 / std::sqrt(real(std::min(graph.size(), probed_points)));
  if (!(std::log(by_ratios / value) > tolerance)) return {};
  return note{"long-edges",
              text("The distances to the nearest neighbours give ", one_decimal(by_ratios),
                   ". This method sums lengths, so a few long edges, as between clusters or to a "
                   "group of outliers, pull it down.")};
}

/// On neighbourhoods so wide that most of them reach the edge of the cloud.
inline std::optional<note> width_caution(const neighbor_graph& graph) {
  if (5 * graph.k() <= graph.size()) return {};
  return note{"wide-neighborhoods",
              text("Each neighbourhood holds ", graph.k(), " of the ", graph.size(),
                   " points, so most reach the edge of the cloud, and this method reads low there; "
                   "lower k.")};
}

/// On a value that so many varying columns (0 if there are none) or points cannot support.
inline std::optional<note> excess_caution(const method_info& method, std::size_t columns,
                                          const dimension_estimate& result) {
  if (columns > 0 && result.value >= real(columns) + 0.5) {
    return note{"exceeds-columns", text("The estimate is above the number of columns that vary, ",
                                        columns, ", which no dimension can be.")};
  }
  // Of fewer than 2^d points, every one is at the boundary.
  if (!method.assumes.dense_sample || result.value <= std::log2(real(result.rows_used))) return {};
  return note{"few-points", text(result.rows_used, " points are too few to fill a space of this ",
                                 "dimension, so this method reads low: take it as a lower bound.")};
}

}  // namespace graphdim::detail
