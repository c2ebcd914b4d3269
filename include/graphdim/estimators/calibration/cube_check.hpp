#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/calibration/cube_distances.hpp>
#include <graphdim/estimators/calibration/surface.hpp>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/result.hpp>
#include <optional>
#include <span>
#include <string>

// A second opinion on a classifier's answer. Its statistic counts edges, and uneven density or
// curvature shifts that count as a change of dimension would. The lengths of the same edges shift
// far less, so off the cube the two disagree.

namespace graphdim::detail {

/// Where a value lies between two rising knots, in logarithms. Past either end it is at that end.
struct bracket {
  std::size_t upper = 1;
  double share = 0;

  bracket(std::span<const double> knots, double value) {
    while (upper + 1 < knots.size() && knots[upper] < value) ++upper;
    share = std::clamp(
        std::log(value / knots[upper - 1]) / std::log(knots[upper] / knots[upper - 1]), 0.0, 1.0);
  }

  double interpolate(const auto& value_at) const {
    return value_at(upper - 1) * std::pow(value_at(upper) / value_at(upper - 1), share);
  }
};

/// A table's value for so many points of a cube.
inline double on_cube(const cube_distances::table& values, double dimension, std::size_t points) {
  const bracket across(cube_distances::dimensions, dimension);
  return bracket(cube_distances::sizes, real(points)).interpolate([&](std::size_t size) {
    return across.interpolate([&](std::size_t d) { return values[size][d]; });
  });
}

/// The whole dimension of the cube that gives this reading, in words.
inline std::string cube_with_reading(double reading, std::size_t points) {
  for (int dimension = 1; dimension < largest_builtin_dimension; ++dimension)
    if (reading < on_cube(cube_distances::readings, dimension + 0.5, points))
      return text(dimension);
  return text(largest_builtin_dimension, " or more");
}

/// On distances that no cube of a dimension in the interval has. `graph` is of the points
/// classified. tools/calibrate/classifier_fit.cpp measures how often it is right.
inline std::optional<note> cube_misfit(const neighbor_graph& graph, dimension_interval interval) {
  using cube_distances::rank, cube_distances::readings, cube_distances::spreads;
  const auto misfit_note = [](const std::string& finding) {
    return note{
        "poor-fit",
        text("These points do not fit the calibration, which is of uniform cubes: ", finding,
             ". Do not rely on the value or its interval; try the default method.")};
  };
  const std::size_t points = graph.size();
  const double root = std::sqrt(real(points));  // each tolerance has a term for sampling error

  // A closed manifold has no boundary, and reads up to 8% higher while the classifier is still
  // right.
  const double tolerance = std::exp(0.08 + 1.6 / root);
  const double reading = dimension_between(graph, 1, rank, points);
  if (reading * tolerance < on_cube(readings, interval.low, points) ||
      reading / tolerance > on_cube(readings, interval.high, points)) {
    return misfit_note("the distances to their neighbours are those of a cube of dimension " +
                       cube_with_reading(reading, points));
  }

  // Uneven density can lift the statistic and the reading alike. Below this dimension the
  // candidates are too far apart for that to change the answer.
  constexpr double crowded_candidates = 7;
  if (interval.low < crowded_candidates) return {};
  const double unevenness = log_radius_spread(graph, rank) / on_cube(spreads, interval.low, points);
  if (std::log(unevenness) <= 0.35 + 2 / root) return {};
  return misfit_note(text("their density is uneven, so that the distance to neighbours varies ",
                          one_decimal(unevenness), " times as much"));
}

}  // namespace graphdim::detail
