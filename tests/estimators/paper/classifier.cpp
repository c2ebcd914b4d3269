#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/calibration/surface.hpp>
#include <graphdim/estimators/classifier.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <graphdim/inputs/time_window.hpp>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

/// Without the cap at the number of columns, which would make a cube easy.
std::array<dimension_estimate, 3> classify_three_ways(const dataset& data) {
  return {reach_classifier(data, {.cap = false}), mst_degree_classifier(data, {.cap = false}),
          mutual_neighbors_classifier(data, {.cap = false})};
}

bool notes(const dimension_estimate& result, const std::string& code) {
  return std::ranges::count(result.notes, code, &note::code) == 1;
}

}  // namespace

TEST_CASE("the posterior is eq. 11 and the value eq. 12") {
  const auto points = sample_cube(250, 5, 1);
  const double u = measure(points, graph_statistic::mutual_neighbors());
  const calibration table{graph_statistic::mutual_neighbors(),
                          1000,
                          {{2, u - 0.05, 0.02}, {3, u + 0.01, 0.01}, {5, u + 0.04, 0.03}}};
  const std::array<double, 3> weights{1 * std::exp(-0.5 * std::pow(0.05 / 0.04, 2)) / 0.04,
                                      2 * std::exp(-0.5 * std::pow(0.01 / 0.02, 2)) / 0.02,
                                      4 * std::exp(-0.5 * std::pow(0.04 / 0.06, 2)) / 0.06};
  const double total = weights[0] + weights[1] + weights[2];
  const auto result = classify(points, table, {.priors = {0, 1, 2, 3, 4}});
  for (std::size_t i = 0; i < 3; ++i)
    CHECK(result.posterior.at(i).probability == Approx(weights[i] / total));
  CHECK(result.value == Approx((2 * weights[0] + 3 * weights[1] + 5 * weights[2]) / total));
  CHECK(result.mode == 3);
  CHECK(result.statistic == u);
  CHECK(notes(result, "calibration-size"));
}

TEST_CASE("the classifiers' intervals hold the dimension of fresh cubes") {
  const auto points = GENERATE(30U, 300U);
  std::array<int, 3> held{};
  int misfits = 0;
  for (std::size_t trial = 0; trial < 200; ++trial) {
    const std::size_t dimension = 1 + trial % 40;
    const auto results = classify_three_ways(dataset(sample_cube(points, dimension, trial)));
    for (std::size_t m = 0; m < 3; ++m) {
      held[m] += results[m].interval && results[m].interval->contains(detail::real(dimension));
      misfits += notes(results[m], "poor-fit");
    }
  }
  CAPTURE(points, held);
  CHECK(std::ranges::min(held) >= 180);
  CHECK(misfits <= 6);  // 1% of the answers
}

TEST_CASE("the calibration follows the sample size") {
  const auto [points, dimension] = GENERATE(std::pair(135'000U, 1U), std::pair(40'000U, 5U));
  for (const auto& result : classify_three_ways(dataset(sample_cube(points, dimension, 1)))) {
    CHECK(result.value == Approx(dimension).epsilon(0.1));
    CHECK(result.rows_used == points);
    CHECK(notes(result, "subsampled") == (points > detail::largest_builtin_sample));
  }
}

TEST_CASE("a user's calibration holds on more points than it was made for") {
  const calibration table =
      calibrate({.candidates = {6, 7, 8, 9, 10, 11}, .points = 200, .repeats = 50});
  const auto result = classify(sample_cube(10'000, 8, 1), table, {.cap = false});
  CHECK(result.dimension == 8);
  CHECK(notes(result, "subsampled"));

  const auto curve = classify(sample_cube(200, 1), table);
  CHECK(notes(curve, "beyond-calibration"));
  CHECK(curve.value < 3);
}

TEST_CASE("a statistic beyond the calibration is never returned as the last candidate") {
  for (const auto& result : classify_three_ways(dataset(sample_gaussian(2000, 100, 1)))) {
    CHECK(notes(result, "beyond-calibration"));
    CHECK(result.value > 41);
    CHECK_FALSE(result.interval);
    CHECK(result.posterior.empty());
  }
  CHECK(notes(reach_classifier(sample_cube(100, 45, 1)), "calibration-edge"));
}

TEST_CASE("dimensions above the varying columns are ruled out, and a misfit is noted") {
  const auto points = sample_gaussian(5000, 8, 1);
  CHECK(reach_classifier(points, {.cap = false}).dimension > 8);
  const auto capped = reach_classifier(points);
  CHECK(capped.dimension == 8);
  CHECK(notes(capped, "poor-fit"));
}

TEST_CASE("the classifiers say when the points are not like cubes, below the cap too") {
  // A 10-dimensional Gaussian. Each column stands four times, which only scales the distances.
  const auto narrow = sample_gaussian(5000, 10, 1);
  matrix<double> gaussian(5000, 40);
  for (std::size_t i = 0; i < gaussian.rows(); ++i)
    for (std::size_t c = 0; c < gaussian.columns(); ++c) gaussian(i, c) = narrow(i, c % 10);
  const dataset data(gaussian);
  const auto reach = reach_classifier(data);
  CHECK(reach.interval->low >= 16);  // the paper's answer stands
  CHECK_THAT(reach.notes.at(0).text, says("a cube of dimension 12"));
  CHECK_THAT(mst_degree_classifier(data).notes.at(0).text, says("density is uneven"));
  CHECK(notes(mutual_neighbors_classifier(data), "poor-fit"));
  CHECK(notes(reach_classifier(sample_sphere(1000, 12, 1)), "poor-fit"));

  // A calibration of the user's own may be of any shape, and is not held to cubes.
  const calibration own = calibrate(
      {.candidates = {8, 10, 12}, .points = 300, .repeats = 10, .reference = sample_gaussian});
  CHECK(classify(sample_gaussian(300, 10, 1), own).notes.empty());
}

TEST_CASE("another j or k is calibrated on the spot") {
  const auto points = sample_cube(80, 2, 1);
  CHECK(reach_classifier(points, {.j = 3, .k = 3, .cap = false}).interval->contains(2));
  CHECK_FALSE(builtin_calibration(graph_statistic::mutual_neighbors(2), 80));
}

TEST_CASE("the classifiers take what is Euclidean at short range, and only that") {
  const auto points = sample_cube(3000, 3, 1);
  CHECK(reach_classifier(with_periods(points, {1}), {.cap = false}).dimension == 3);
  CHECK(mst_degree_classifier(with_periods(points, {1}), {.cap = false}).dimension == 3);
  CHECK(reach_classifier(with_time_window(points, 2)).rows_used == 1000);
  CHECK_THROWS_WITH(reach_classifier(with_manhattan_distance(points)),
                    says("reach is not valid for Manhattan distances; these methods are: lb, fsa"));
}

TEST_CASE("a neighbour table is classified whole, even past the simulated sizes") {
  constexpr std::size_t rows = 200'000;
  const neighbor_graph graph = knn_graph(sample_cube(rows, 3, 2), 4);
  matrix<double> distances(rows, 4);
  matrix<point_index> indices(rows, 4);
  for (std::size_t i = 0; i < rows; ++i) {
    std::ranges::copy(graph.distances(i), distances.row(i).begin());
    std::ranges::copy(graph.neighbors(i), indices.row(i).begin());
  }
  const auto result =
      reach_classifier(from_neighbor_table(distances, indices, {.euclidean = true}));
  CHECK(result.dimension == 3);
  CHECK(result.statistic == mean_reach(graph));
  CHECK(result.notes.empty());
}

TEST_CASE("the classifiers refuse what they cannot use") {
  CHECK_THROWS_WITH(mst_degree_classifier(sample_cube(29, 2)), says("at least 30"));
  const auto points = sample_cube(50, 2);
  CHECK_THROWS_WITH(reach_classifier(points, {.j = 0}), says("j is 0"));
  CHECK_THROWS_WITH(reach_classifier(points, {.k = 0}), says("k is 0"));
  CHECK_THROWS_WITH(reach_classifier(points, {.k = 50}), says("at least 51"));
  CHECK_THROWS_WITH(reach_classifier(points, {.priors = {1, -1}}), says("a prior is -1"));
  CHECK_THROWS_WITH(reach_classifier(points, {.priors = {0, 0, 1}}), says("no candidate"));
  CHECK_THROWS_WITH(classify(points, calibration{}), says("calibration needs"));
}
