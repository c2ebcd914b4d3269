#include <algorithm>
#include <graphdim/graphdim.hpp>
#include <span>
#include <vector>

#include "clouds.hpp"
#include "support/catch.hpp"
#include "support/real_data.hpp"

using namespace graphdim;

namespace {

double share_at(std::span<const local_point> rows, int dimension) {
  return static_cast<double>(std::ranges::count(rows, dimension, &local_point::dimension)) /
         detail::real(rows.size());
}

/// 300 rows of a line, which meets 900 of a square, which meets 1,800 of a cube.
matrix<double> line_plane_solid(std::uint64_t seed) {
  auto points = sample_cube(3000, 3, seed);
  for (std::size_t i = 0; i < 1200; ++i) {
    points(i, 0) -= i < 300 ? 2 : 1;
    points(i, 2) = 0.5;
    if (i < 300) points(i, 1) = 0.5;
  }
  return points;
}

}  // namespace

TEST_CASE("the local dimension separates a line, a plane and a solid") {
  const double noise = GENERATE(0.0, 0.002);
  const auto result = local_dimensions(field::padded(line_plane_solid(1), 6, noise));
  const std::span rows(result.rows);
  CHECK(share_at(rows.first(300), 1) > 0.9);
  CHECK(share_at(rows.subspan(300, 900), 2) > 0.9);
  CHECK(share_at(rows.subspan(1200), 3) > 0.9);
  CHECK(std::ranges::all_of(rows, [](const local_point& row) {
    return row.interval.contains(row.value) && row.radius > 0;
  }));
}

TEST_CASE("the local dimension is right on evenly spaced points") {
  CHECK(share_at(local_dimensions(field::square_grid(25)).rows, 2) == 1);
}

TEST_CASE("the local dimension is right on real surfaces", "[real-data]") {
  const auto file = GENERATE("cyclooctane.npy", "stanford_bunny.npy");
  if (const auto points = support::real_data(file))
    CHECK(share_at(local_dimensions(*points).rows, 2) >= 0.9);
}

TEST_CASE("the neighbourhood grows with the dimension and with the noise") {
  const auto line = sample_cube(1000, 1);
  CHECK(local_dimensions(line).k <= 24);
  const auto noisy = local_dimensions(field::padded(line, 3, 0.002));
  CHECK(noisy.k == 64);
  CHECK(share_at(noisy.rows, 1) > 0.9);
  const auto high = local_dimensions(sample_gaussian(1000, 40));
  CHECK(high.k == 64);
  CHECK(high.median == Approx(40).epsilon(0.1));
}

TEST_CASE("local values follow the rows, with duplicates, in any unit and thread count") {
  const auto points = sample_cube(300, 3, 2);
  std::vector<std::vector<double>> twice;
  for (std::size_t i = 0; i < 600; ++i) {
    const auto row = points.row(299 - i % 300);
    twice.push_back({row[0] * 1e-200, row[1] * 1e-200, 5, row[2] * 1e-200});
  }
  const local_options options{.estimator = static_cast<local_method>(GENERATE(range(0, 6)))};
  const auto plain = local_dimensions(points, options, {.threads = 1});
  const auto moved = local_dimensions(twice, options, {.threads = 3});
  REQUIRE(moved.rows.size() == 600);
  CHECK(moved.duplicates == 300);
  for (std::size_t i = 0; i < 600; ++i) {
    REQUIRE(moved.rows[i].value == Approx(plain.rows[299 - i % 300].value));
    REQUIRE(moved.rows[i].radius * 1e200 == Approx(plain.rows[299 - i % 300].radius));
  }
}

TEST_CASE("a row's radius is the distance to its k-th neighbour") {
  const auto points = sample_sphere(300, 2);
  const auto graph = knn_graph(points, 64);
  const auto rows = local_dimensions(points).rows;
  for (std::size_t i = 0; i < 300; ++i)
    REQUIRE(rows[i].radius == Approx(graph.distances(i)[rows[i].k - 1]));
}

TEST_CASE("the local dimension takes other distances, or says why not") {
  const auto points = sample_cube(500, 2);
  CHECK(share_at(local_dimensions(with_periods(points, {1, 1})).rows, 2) > 0.95);
  const dataset manhattan = with_manhattan_distance(points);
  CHECK(share_at(local_dimensions(manhattan).rows, 2) > 0.9);
  CHECK_THROWS_WITH(local_dimensions(manhattan, {.estimator = local_method::ess}),
                    says("auto, mle, mom and fsa are"));
  CHECK_THROWS_WITH(local_dimensions(points, {.k = 500}), says("at least 501"));
  CHECK_THROWS_WITH(local_dimensions(dataset(points).sample(100)), says("needs every row"));
  CHECK_THROWS_AS(local_dimensions(sample_cube(GENERATE(0U, 1U, 2U), 2)), error);
  CHECK(local_dimensions(sample_cube(12, 2)).rows.size() == 12);
}

TEST_CASE("long rows, read from a table of distances, give the dimensions of short ones") {
  const matrix<double> narrow = sample_sphere(200, 3);
  const local_options options{
      .estimator = GENERATE(local_method::ess, local_method::pca, local_method::tle)};
  const auto expected = local_dimensions(narrow, options).rows;
  const auto found = local_dimensions(field::padded(narrow, 400, 1e-12), options).rows;
  for (std::size_t i = 0; i < found.size(); ++i)
    REQUIRE(found[i].value == Approx(expected[i].value).epsilon(1e-6));
}
