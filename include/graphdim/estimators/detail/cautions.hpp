#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/neighborhoods.hpp>
#include <graphdim/estimators/detail/ratio_likelihood.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <utility>
#include <vector>

// The last step of the methods that read neighbours: notes on where their assumptions fail.

namespace graphdim::detail {

inline double one_decimal(double value) { return std::round(10 * value) / 10; }

/// Notes distances that random points on a manifold would not have.
inline void caution_about_spacing(const neighbor_graph& graph, std::vector<note>& notes) {
  if (graph.k() < 2) return;
  constexpr std::size_t probed = 2000;
  const std::vector<double> nearest = log_radius_ratios(graph, 1, 2, probed);
  const double count = real(nearest.size());
  const auto ties = std::ranges::count_if(nearest, [](double ratio) { return ratio < 1e-6; });
  if (const double share = static_cast<double>(ties) / count; share > 0.1) {
    notes.push_back(
        {"tied-distances",
         text("For ", std::lround(100 * share),
              "% of the points the two nearest neighbours are equally far, as on a grid "
              "or after rounding. Methods that read distances can be far off there.")});
  } else if (graph.k() >= 8) {
    const double close = expected_log_ratio(1, 2) / mean(nearest);
    const double wide = expected_log_ratio(4, 8) / mean(log_radius_ratios(graph, 4, 8, probed));
    if (std::abs(std::log(close / wide)) > 0.35 + 4 / std::sqrt(count)) {
      notes.push_back({"depends-on-scale",
                       text("Distances give ", one_decimal(close),
                            " at the 2 nearest neighbours and ", one_decimal(wide),
                            " at 8, as with even spacing, noise or near duplicates. Look at the "
                            "dimension over scale.")});
    }
  }
}

/// For a method that reads angles, which need neither random spacing nor a dense sample.
inline dimension_estimate finish_from_angles(const method_info& method, const neighborhoods& hoods,
                                             dimension_estimate result) {
  if (!result.scale) result.scale = hoods.mean_radius(hoods.k());
  if (hoods.k() < hoods.wanted) {
    result.notes.push_back({"k-reduced", text("Used ", hoods.k(), " neighbours, as ", hoods.wanted,
                                              " are more than this input has.")});
  }
  return finish_estimate(method, hoods.data, std::move(result));
}

/// For a method that reads how the count of neighbours grows with distance.
inline dimension_estimate finish_from_distances(const method_info& method,
                                                const neighborhoods& hoods,
                                                dimension_estimate result) {
  caution_about_spacing(hoods.searched, result.notes);
  // Without its needs, the last step knows the method for one that reads low on few points.
  return finish_from_angles({method.name}, hoods, std::move(result));
}

/// Copies the counts and the notes into a result of another kind.
void record_use(const dimension_estimate& finished, auto& result) {
  result.points = finished.points;
  result.columns = finished.columns;
  result.rows_used = finished.rows_used;
  result.duplicates = finished.duplicates;
  result.notes = finished.notes;
}

}  // namespace graphdim::detail
