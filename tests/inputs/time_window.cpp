#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/time_window.hpp>

#include "oracle.hpp"

using namespace graphdim;

namespace {

/// Stays at each of the points for `frames` rows, creeping along a line.
matrix<double> lingering_at(const matrix<double>& points, std::size_t frames) {
  matrix<double> trajectory(points.rows() * frames, points.columns());
  for (std::size_t t = 0; t < trajectory.rows(); ++t) {
    std::ranges::copy(points.row(t / frames), trajectory.row(t).begin());
    trajectory(t, 0) += 1e-4 * std::sqrt(static_cast<double>(t % frames));
  }
  return trajectory;
}

}  // namespace

TEST_CASE("a time window equals brute force without the close frames") {
  const std::size_t window = GENERATE(1U, 9U, 70U);
  const auto points = lingering_at(sample_cube(6, 3, window), 90);
  const dataset manhattan = with_manhattan_distance(points);
  const auto outside = [&](const oracle::distance& between) {
    return [=](std::size_t i, std::size_t j) {
      return i != j && std::max(i, j) - std::min(i, j) <= window ? oracle::forbidden
                                                                 : between(i, j);
    };
  };
  oracle::check_space(with_time_window(points, window), outside(oracle::euclidean(points)), {});
  oracle::check_space(with_time_window(manhattan, window), outside(oracle::manhattan(points)), {});
}

TEST_CASE("independent frames are the most that keep a window apart") {
  const dataset data = with_time_window(lingering_at(sample_sphere(1000, 4, 1), 10), 9);
  const dataset thinned = data.independent();
  REQUIRE(thinned.size() == 1000);
  for (const point_index row : thinned.origin().row_of_point) REQUIRE(row % 10 == 0);
  CHECK(thinned.offers().tree);
  CHECK(levina_bickel(thinned).value == Approx(4).margin(0.25));
}

TEST_CASE("a window that leaves too few neighbours is refused") {
  const auto points = sample_cube(40, 2);
  CHECK_THROWS_WITH(with_time_window(points, 20), says("shorten"));
  CHECK_THROWS_WITH(with_time_window(points, SIZE_MAX), says("shorten"));
  CHECK_THROWS_WITH(levina_bickel(with_time_window(points, 18)), says("this input has 3"));
  CHECK_NOTHROW(levina_bickel(with_time_window(points, 17)));
}
