#include <array>
#include <atomic>
#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/inputs/distance_function.hpp>
#include <graphdim/inputs/distance_matrix.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/manifolds/paper.hpp>
#include <stdexcept>
#include <string>

#include "oracle.hpp"

using namespace graphdim;

namespace {

std::vector<double> condensed(const matrix<double>& square) {
  std::vector<double> values;
  for (std::size_t i = 0; i < square.rows(); ++i)
    for (std::size_t j = i + 1; j < square.rows(); ++j) values.push_back(square(i, j));
  return values;
}

double in_six_digits(double value) {
  return std::stod(detail::text(value));  // a stream prints six
}

}  // namespace

TEST_CASE("matrices and functions give the graphs of brute force") {
  const auto seed = GENERATE(range<std::uint64_t>(0, 6));
  CAPTURE(seed);
  const auto points = oracle::awkward_cloud(seed);
  const run_options run{.threads = 1 + static_cast<int>(seed % 2), .seed = seed};
  const auto between = oracle::euclidean(points);
  const auto square = oracle::square_matrix(points.rows(), between);
  for (const dataset& data :
       {from_distance_matrix(square, {}, run), from_condensed_distances(condensed(square), {}, run),
        from_distance_function(points.rows(), between, {}, run)}) {
    CHECK(*data.origin().first_copy == *dataset(points).origin().first_copy);
    CHECK(data.origin().metric);
    oracle::check_space(data, between, run);
  }
}

TEST_CASE("distances give the estimate of their points, in any unit and squared") {
  const auto points = sample_sphere(300, 3, 1);
  const auto expected = levina_bickel(points);
  auto square = oracle::square_matrix(300, oracle::euclidean(points));
  const double unit = GENERATE(1.0, 1e140, 1e-140);
  for (double& d : square.values()) d *= unit;
  const dataset data = from_distance_matrix(square);
  CHECK(data.offers().locally_euclidean);
  CHECK(levina_bickel(data).value == Approx(expected.value));
  CHECK(*levina_bickel(data).scale / unit == Approx(*expected.scale));

  for (double& d : square.values()) d *= d;
  CHECK(levina_bickel(from_distance_matrix(square, {.squared = true})).value ==
        Approx(expected.value));
  CHECK(levina_bickel(from_distance_matrix(square)).notes.at(0).code == "not-a-metric");
}

TEST_CASE("Euclidean distances give their coordinates back, even when rounded") {
  const int shape = GENERATE(0, 1, 2, 3, 4);
  const int rounding = GENERATE(0, 1, 2);
  CAPTURE(shape, rounding);
  const std::size_t n = 450;
  const auto points = shape == 0   ? sample_cube(n, 1, 1)
                      : shape == 1 ? sample_cube(n, 3, 1)
                      : shape == 2 ? sample_gaussian(n, 60, 1)
                      : shape == 3 ? paper_manifolds()[6].sample(n, 1)
                                   : paper_manifolds()[4].sample(n, 1);
  auto values = condensed(oracle::square_matrix(n, oracle::euclidean(points)));
  for (double& d : values)
    d = rounding == 0 ? d : rounding == 1 ? static_cast<float>(d) : in_six_digits(d);
  const dataset data = from_condensed_distances(values);
  REQUIRE(data.offers().locally_euclidean);
  const point_block recovered = data.coordinates();
  const auto view = recovered.as<double>();
  CHECK(view.columns() <= points.columns());
  if (shape <= 2) CHECK(view.columns() == points.columns());
  const neighbor_graph graph = data.neighbors(4);
  double error = 0;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const double found =
        brute_force::distance_between(view.row(i), view.row(graph.neighbors(i)[3]));
    error += std::abs(found / graph.distances(i)[3] - 1) / detail::real(graph.size());
  }
  CHECK(error < (rounding == 0 ? 1e-6 : 0.01));
}

TEST_CASE("other metrics are not taken for Euclidean") {
  const auto points = sample_cube(600, GENERATE(2U, 10U, 128U), 1);
  for (const dataset& other : {with_manhattan_distance(points), with_chebyshev_distance(points)}) {
    const dataset data = from_distance_function(
        600, [&](std::size_t i, std::size_t j) { return other.distance(i, j); });
    CHECK_FALSE(data.offers().locally_euclidean);
    CHECK(data.origin().metric);
    CHECK_THROWS_WITH(data.coordinates(), says("not Euclidean"));
  }
}

TEST_CASE("copies that a matrix leaves a rounding error apart are merged") {
  auto points = sample_cube(200, 4, 1);
  for (std::size_t i = 0; i < 20; ++i)
    std::ranges::copy(points.row(i), points.row(100 + i).begin());
  auto square = oracle::square_matrix(200, oracle::euclidean(points));
  for (double& d : square.values()) d = std::sqrt(d * d + 1e-15);
  CHECK(from_distance_matrix(square).origin().duplicates == 20);
}

TEST_CASE("what is no distance matrix is refused") {
  const auto points = sample_cube(40, 2);
  auto square = oracle::square_matrix(40, oracle::euclidean(points));
  CHECK_THROWS_WITH(from_distance_matrix(points), says("40 rows and 2 columns"));
  CHECK_THROWS_WITH(from_condensed_distances(std::vector<float>(7, 1)), says("there are 7"));
  CHECK_THROWS_WITH(levina_bickel(from_condensed_distances(std::vector<double>())),
                    says("there are 1"));
  CHECK_THROWS_WITH(levina_bickel(from_distance_matrix(matrix<double>())), says("there are 0"));
  CHECK_THROWS_WITH(levina_bickel(from_distance_matrix(matrix<double>(9, 9))), says("there are 1"));
  SECTION("asymmetric") {
    square(30, 3) = 0;
    CHECK_THROWS_WITH(from_distance_matrix(square), says("row 3 to row 30"));
  }
  SECTION("similarities") {
    for (double& d : square.values()) d = std::exp(-d);
    CHECK_THROWS_WITH(from_distance_matrix(square), says("similarities"));
  }
  SECTION("negative or not finite") {
    square(30, 3) = square(3, 30) = GENERATE(-1.0, std::nan(""), oracle::forbidden);
    CHECK_THROWS_WITH(from_distance_matrix(square), says("30"));
    CHECK_THROWS_WITH(from_condensed_distances(condensed(square)), says("rows 3 and 30"));
    const auto look_up = [&](std::size_t i, std::size_t j) { return square(i, j); };
    CHECK_THROWS_WITH(from_distance_function(40, look_up), says("must be finite and not negative"));
  }
}

TEST_CASE("a distance matrix is not taken for coordinates") {
  const auto points = sample_cube(GENERATE(8U, 100U), 3);
  const auto square = oracle::square_matrix(points.rows(), oracle::euclidean(points));
  CHECK_THROWS_WITH(levina_bickel(square), says("from_distance_matrix"));
  CHECK_THROWS_WITH(with_manhattan_distance(square), says("from_distance_matrix"));
  CHECK_NOTHROW(levina_bickel(sample_cube(50, 50)));
}

TEST_CASE("a distance function is called once a pair, and its exceptions come through") {
  const auto points = sample_cube(2000, 2);
  std::atomic<std::size_t> calls = 0;
  std::atomic<bool> broken = false;
  const dataset data = from_distance_function(2000, [&](std::size_t i, std::size_t j) {
    if (broken) throw std::logic_error("mine");
    ++calls;
    return brute_force::distance_between(points.row(i), points.row(j));
  });
  calls = 0;
  data.neighbors(5);
  CHECK(calls == 2000 * 1999 / 2);
  broken = true;
  CHECK_THROWS_AS(data.neighbors(6), std::logic_error);
  const auto one_way = [](std::size_t i, std::size_t j) {
    return i < j ? 1.0 : i == j ? 0.0 : 2.0;
  };
  CHECK_THROWS_WITH(from_distance_function(50, one_way), says("symmetric"));
}

TEST_CASE("one triangle of a matrix is mirrored") {
  const auto points = sample_cube(60, 3, 1);
  auto square = oracle::square_matrix(60, oracle::euclidean(points));
  const bool keeps_upper = GENERATE(false, true);
  for (std::size_t i = 0; i < 60; ++i)
    for (std::size_t j = 0; j < i; ++j) (keeps_upper ? square(i, j) : square(j, i)) = 0;
  const dataset data = from_distance_matrix(square);
  CHECK(data.size() == 60);
  CHECK_FALSE(data.given_columns());
  oracle::check_space(data, oracle::euclidean(points), {});
}

TEST_CASE("lists too long to keep sorted are exact, ties included") {
  const auto points = oracle::awkward_points<double>(GENERATE("cube", "lattice"), 500, 6, 1);
  const auto between = oracle::manhattan(points);
  for (const dataset& data :
       {with_manhattan_distance(points), from_distance_function(500, between)}) {
    oracle::check_graph(data, between, 200, 60);
    oracle::check_graph(data, between, data.size() - 1, 60);
  }
}

TEST_CASE("a distance function may use its own dataset") {
  const auto points = sample_cube(150, 2);
  const auto between = oracle::euclidean(points);
  const dataset* self = nullptr;
  std::atomic<std::size_t> uses = 0;
  const dataset data = from_distance_function(150, [&](std::size_t i, std::size_t j) {
    if (self) uses += self->neighbors(1).k();
    return between(i, j);
  });
  data.neighbors(1);
  self = &data;
  CHECK(data.neighbors(3, {.threads = 2}).k() == 3);
  CHECK(data.tree({.threads = 2}).edges().size() == 149);
  CHECK(uses > 0);
}
