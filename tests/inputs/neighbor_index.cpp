#include <algorithm>
#include <array>
#include <graphdim/graphdim.hpp>
#include <thread>
#include <vector>

#include "oracle.hpp"

using namespace graphdim;

namespace {

bool is_list(const neighbor_list& found, std::span<const point_index> neighbors,
             std::span<const double> distances) {
  return std::ranges::equal(found.neighbors, neighbors) &&
         std::ranges::equal(found.distances, distances);
}

/// Every way of asking gives the start of `all`, which ranks every point for each query.
template <class Scalar>
void check_against(const neighbor_index& index, const matrix<Scalar>& queries,
                   const neighbor_graph& all, std::size_t k, const run_options& run) {
  const double radius = all.distances(0)[k - 1];
  const neighbor_graph batch = index.query(queries, k, run);
  const neighbor_lists balls = index.within(queries, radius, run);
  REQUIRE(balls.size() == queries.rows());
  for (std::size_t i = 0; i < queries.rows(); ++i) {
    CAPTURE(i);
    const neighbor_list nearest = index.query_one(queries.row(i), k);
    REQUIRE(is_list(nearest, all.neighbors(i).first(k), all.distances(i).first(k)));
    REQUIRE(is_list(nearest, batch.neighbors(i), batch.distances(i)));
    const auto count = static_cast<std::size_t>(std::ranges::upper_bound(all.distances(i), radius) -
                                                all.distances(i).begin());
    const neighbor_list ball = index.within_one(queries.row(i), radius);
    REQUIRE(is_list(ball, all.neighbors(i).first(count), all.distances(i).first(count)));
    REQUIRE(is_list(ball, balls.neighbors(i), balls.distances(i)));
  }
}

}  // namespace

TEMPLATE_TEST_CASE("the index equals brute force, by k and by radius", "", float, double) {
  std::uint64_t seed = sizeof(TestType) * 2000;
  for (const std::string_view kind : brute_force::kinds) {
    for (std::size_t turn = 0; turn < 6; ++turn) {
      random_source random(++seed);
      const auto rows = static_cast<std::size_t>(random.log_uniform(1, 1500));
      const auto columns = static_cast<std::size_t>(random.log_uniform(1, 80));
      const auto k = static_cast<std::size_t>(random.log_uniform(1, detail::real(rows) + 1));
      CAPTURE(kind, seed, turn, rows, columns, k);
      const auto points = brute_force::awkward_points<TestType>(kind, rows, columns, seed);
      const auto queries = brute_force::awkward_points<TestType>(turn % 3 == 0 ? "cube" : kind, 12,
                                                                 columns, turn == 1 ? seed : ~seed);
      const run_options run{.threads = 2, .instructions = static_cast<instruction_set>(turn % 3)};
      const neighbor_index index(points, {}, run);
      const neighbor_graph all = index.query(queries, rows);
      REQUIRE(brute_force::first_wrong_list(all, points, queries) == queries.rows());
      check_against(index, queries, all, k, run);
    }
  }
}

TEST_CASE("the index measures as each metric does") {
  const std::uint64_t seed = GENERATE(range(0U, 6U));
  const matrix<double> points = oracle::awkward_cloud(seed);
  const std::vector<double> periods(seed < 3 ? 0 : points.columns(), 0.75);
  const auto [metric, between] = std::array{
      std::pair(metric_kind::euclidean, oracle::euclidean(points, periods)),
      std::pair(metric_kind::manhattan, oracle::manhattan(points, periods)),
      std::pair(metric_kind::chebyshev, oracle::chebyshev(points, periods))}[GENERATE(0U, 1U, 2U)];
  CAPTURE(seed, metric);
  const neighbor_index index(points, {.metric = metric, .period = periods});
  const matrix<double> queries = detail::widened_rows(points.view(), detail::first_indices(10));
  const neighbor_graph all = index.query(queries, points.rows());
  double worst = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    REQUIRE(std::ranges::is_sorted(all.distances(i)));
    for (std::size_t j = 0; j < all.k(); ++j)
      worst = std::max(worst, std::abs(all.distances(i)[j] - between(i, all.neighbors(i)[j])));
  }
  CHECK(worst < 1e-12);
  check_against(index, queries, all, 9, {});
}

TEST_CASE("queries are placed as the indexed points were") {
  const std::vector<std::array<float, 2>> points{{3, 0}, {0, 500}, {-3, 0}, {0, -500}};
  const neighbor_list turned =
      neighbor_index(points, {.metric = metric_kind::cosine}).query_one(std::array{0, 7}, 2);
  CHECK(turned.neighbors == std::vector<point_index>{1, 0});
  CHECK(turned.distances == std::vector{0, std::sqrt(2.0)});
  const neighbor_list scaled =
      neighbor_index(points, {.standardize = true}).query_one(std::array{3, 400}, 1);
  CHECK(scaled.neighbors[0] == 0);
  CHECK(scaled.distances[0] == Approx(0.8 * std::sqrt(2.0)));
}

TEST_CASE("the index counts differing columns under the Hamming distance") {
  matrix<double> words = sample_cube(300, GENERATE(5U, 40U), 1);
  for (double& x : words.values()) x = std::floor(3 * x);
  const neighbor_index index(words, {.metric = metric_kind::hamming});
  const matrix<double> queries = detail::widened_rows(words.view(), detail::first_indices(10));
  const neighbor_graph all = index.query(queries, 300);
  for (std::size_t j = 0; j < 300; ++j) {
    double differing = 0;
    for (std::size_t c = 0; c < words.columns(); ++c)
      differing += words(4, c) != words(all.neighbors(4)[j], c) ? 1 : 0;
    REQUIRE(all.distances(4)[j] == differing);
  }
  check_against(index, queries, all, 9, {});
}

TEST_CASE("queries in double keep their digits against points in float") {
  const std::size_t columns = GENERATE(3U, 20U);
  const auto points = brute_force::awkward_points<float>("cube", 300, columns, 1);
  const auto queries = sample_cube(40, columns, 2);
  check_against(neighbor_index(points), queries, knn_query(points, queries, 300), 10, {});
}

TEST_CASE("an index outlives its points, and answers several threads at once") {
  const neighbor_index index(sample_cube(20'000, 3, 1));
  const matrix<double> queries = sample_cube(2000, 3, 2);
  const neighbor_graph expected = knn_query(sample_cube(20'000, 3, 1), queries, 8);
  std::array<std::size_t, 3> right{};
  std::vector<std::thread> threads;
  threads.reserve(right.size());
  for (std::size_t& count : right) {
    threads.emplace_back([&] {
      const neighbor_graph batch = index.query(queries, 8, {.threads = 2});
      neighbor_list found;
      for (std::size_t i = 0; i < queries.rows(); ++i) {
        index.query_one(queries.row(i), 8, found);
        count += is_list(found, expected.neighbors(i), expected.distances(i)) &&
                 is_list(found, batch.neighbors(i), batch.distances(i));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(std::ranges::count(right, queries.rows()) == 3);
}

TEST_CASE("the index names what it cannot use") {
  const matrix<double> points = sample_cube(10, 2);
  const neighbor_index index(points);
  CHECK_THROWS_WITH(neighbor_index(matrix<double>(0, 2)), says("no points"));
  CHECK_THROWS_WITH(index.query(points, 11), says("only 10 points"));
  CHECK_THROWS_AS(index.query(points, 0), option_error);
  CHECK_THROWS_WITH(index.query(sample_cube(4, 3), 1), says("have 3 columns"));
  CHECK_THROWS_WITH(index.query_one(std::array{0.0}, 1), says("have 1 columns"));
  CHECK_THROWS_WITH(index.within_one(std::array<double, 2>{0, NAN}, 1), says("NaN"));
  CHECK_THROWS_AS(index.within(points, GENERATE(-1.0, double{NAN})), option_error);
  CHECK_THROWS_AS(neighbor_index(points, {.standardize = true, .period = {1}}), option_error);
  CHECK(index.within(matrix<double>(0, 2), 1).size() == 0);
  CHECK(index.within_one(points.row(0), HUGE_VAL).neighbors.size() == 10);
}
