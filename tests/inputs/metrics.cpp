#include <array>
#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <numbers>
#include <numeric>

#include "oracle.hpp"

using namespace graphdim;

TEST_CASE("every norm, with and without periods, equals brute force on every instruction set") {
  const auto seed = GENERATE(range<std::uint64_t>(0, 13));
  CAPTURE(seed);
  // The last cloud is wide enough for a scan to stop early.
  const auto points = seed < 12 ? oracle::awkward_cloud(seed)
                                : oracle::awkward_points<double>("sheet", 150, 70, seed);
  const run_options run{.threads = 1 + static_cast<int>(seed % 2),
                        .seed = seed,
                        .instructions = static_cast<instruction_set>(seed / 4)};
  oracle::check_space(with_manhattan_distance(points, run), oracle::manhattan(points), run);
  oracle::check_space(with_chebyshev_distance(points, run), oracle::chebyshev(points), run);
  std::vector<double> periods(points.columns(), 1);
  oracle::check_space(with_periodic_manhattan_distance(points, {1}, run),
                      oracle::manhattan(points, periods), run);
  periods[0] = 0;
  periods[1] = 0.75;
  oracle::check_space(with_periods(points, periods, run), oracle::euclidean(points, periods), run);
  oracle::check_space(with_periodic_chebyshev_distance(points, periods, run),
                      oracle::chebyshev(points, periods), run);
}

TEST_CASE("every metric sees the dimension, in any unit") {
  auto points = sample_cube(2000, 3, 4);
  const double unit = GENERATE(1.0, 1e250, 1e-250);
  for (double& x : points.values()) x *= unit;
  for (const dataset& data : {with_manhattan_distance(points), with_chebyshev_distance(points),
                              with_periods(points, {unit})}) {
    const auto result = levina_bickel(data, {.k = 10});
    CHECK(result.value == Approx(3).margin(0.2));
    CHECK(*result.scale / unit == Approx(0.12).margin(0.05));
  }
  CHECK(levina_bickel(with_cosine_distance(points)).value == Approx(2).margin(0.15));
}

TEST_CASE("the cosine distance is the chord between directions") {
  auto points = sample_gaussian(200, 5, 1);
  for (std::size_t c = 0; c < 5; ++c) points(150, c) = 3.7 * points(9, c);
  const dataset data = with_cosine_distance(points);
  CHECK(data.origin().duplicates == 1);
  const auto dot = [&](std::size_t i, std::size_t j) {
    return std::inner_product(points.row(i).begin(), points.row(i).end(), points.row(j).begin(),
                              0.0);
  };
  oracle::check_space(
      data,
      [&](std::size_t i, std::size_t j) {
        return i == j ? 0 : std::sqrt(2 - 2 * dot(i, j) / std::sqrt(dot(i, i) * dot(j, j)));
      },
      {});
  std::ranges::fill(points.row(17), 0);
  CHECK_THROWS_WITH(with_cosine_distance(points), says("row 17"));
}

TEST_CASE("a periodic coordinate on the edge, or periods away, is the same point") {
  constexpr double turn = 2 * std::numbers::pi;
  auto points = sample_cube(300, 2, 2);
  for (double& x : points.values()) x *= turn;
  const std::vector<std::array<double, 2>> same{{0, 1},      {turn, 1},          {-turn, 1},
                                                {-1e-17, 1}, {turn / 2, 2},      {-turn / 2, 2},
                                                {0.3, 3},    {0.3 + 5 * turn, 3}};
  for (std::size_t i = 0; i < same.size(); ++i) std::ranges::copy(same[i], points.row(i).begin());
  const dataset data = with_periods(points, {turn});
  CHECK(data.origin().duplicates == 5);
  CHECK(std::ranges::equal(std::span(*data.origin().first_copy).first(8),
                           std::array<point_index, 8>{0, 0, 0, 0, 4, 4, 6, 6}));
}

TEST_CASE("a periodic box gives coordinates that keep short distances") {
  auto points = sample_cube(3000, 3, 3);
  for (std::size_t i = 0; i < points.rows(); ++i)
    points(i, 1) = std::fmod(0.7 * points(i, 1) + 0.6, 1.0);  // crosses the edge, and leaves a gap
  const dataset data = with_periods(points, {1, 1, 0});
  const point_block embedded = data.coordinates();
  const auto view = embedded.as<double>();
  REQUIRE(view.columns() == 4);
  const neighbor_graph graph = data.neighbors(5);
  for (std::size_t i = 0; i < graph.size(); ++i) {
    REQUIRE(brute_force::distance_between(view.row(i), view.row(graph.neighbors(i)[4])) ==
            Approx(graph.distances(i)[4]).epsilon(0.03));
  }
}

TEST_CASE("data in half of a box is Euclidean once it is unwrapped") {
  auto points = sample_cube(200, 2, 5);
  for (double& x : points.values()) x = std::fmod(0.4 * x + 0.8, 1.0);
  const dataset data = with_periods(points, {1});
  CHECK(data.offers().coordinates);
  oracle::check_space(data, oracle::euclidean(points, {1, 1}), {});
}

TEST_CASE("bad periods and bad points are refused") {
  auto points = sample_cube(50, 3);
  CHECK_THROWS_WITH(with_periods(points, {1, 1}), says("2 periods for 3 columns"));
  CHECK_THROWS_WITH(with_periods(points, {}), says("0 periods"));
  CHECK_THROWS_AS(with_periodic_chebyshev_distance(points, {-1}), option_error);
  CHECK_THROWS_WITH(with_periods(points, {-1}), says("a period is -1"));
  CHECK_THROWS_WITH(with_periods(points, {std::nan("")}), says("a period is"));
  points(4, 2) = std::nan("");
  CHECK_THROWS_WITH(with_periods(points, {1}), says("row 4, column 2"));
  CHECK_THROWS_WITH(with_manhattan_distance(points), says("row 4, column 2"));
  CHECK_THROWS_WITH(with_cosine_distance(points), says("row 4, column 2"));
}

TEST_CASE("too few points are refused under every metric") {
  const auto points = sample_cube(GENERATE(0U, 1U, 2U, 5U), 2);
  for (const dataset& data :
       {with_manhattan_distance(points), with_cosine_distance(points), with_periods(points, {1})}) {
    CHECK_THROWS_WITH(levina_bickel(data), says("at least 6 distinct points"));
    CHECK(data.tree().edges().size() == std::max<std::size_t>(points.rows(), 1) - 1);
  }
}

TEST_CASE("a tree that is built in parallel finds long lists exactly") {
  const auto points = sample_cube(9000, 2, 1);
  const dataset data = with_periods(points, {1});
  oracle::check_graph(data, oracle::euclidean(points, {1, 1}), 70, 50, {.threads = 2});
}

TEST_CASE("a well-filled box equals brute force at its edges") {
  auto points = sample_cube(1500, 2, 2);
  const double grid = GENERATE(0x1p50, 64.0);
  for (double& x : points.values()) x = std::floor(x * x * grid) / grid;
  const std::vector<double> periods{1, GENERATE(1.0, 0.0)};
  const dataset data = with_periods(points, periods);
  oracle::check_space(data, oracle::euclidean(points, periods), {});
}

TEST_CASE("a sample of directions is the same as a sample of normalised rows") {
  const auto points = oracle::awkward_points<float>("heavy tails", 300, 6, 1);
  const dataset all = with_cosine_distance(points);
  const dataset few = with_cosine_distance(points, {}, 40);
  REQUIRE(few.size() == 40);
  const auto& rows = all.origin().row_of_point;
  const auto in_all = [&](std::size_t i) {
    return static_cast<std::size_t>(std::ranges::find(rows, few.origin().row_of_point[i]) -
                                    rows.begin());
  };
  for (std::size_t i = 1; i < few.size(); ++i)
    REQUIRE(few.distance(0, i) == all.distance(in_all(0), in_all(i)));
}

TEST_CASE("a metric keeps the given columns, though it offers no Euclidean coordinates") {
  const auto points = sample_cube(60, 3, 1);
  const dataset data = with_time_window(with_manhattan_distance(points), 2);
  CHECK_THROWS_AS(data.coordinates(), unsupported_input);
  CHECK(data.given_columns().value()(7, 2) == points(data.origin().row_of_point[7], 2));
}
