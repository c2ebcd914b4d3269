#include <cmath>
#include <vector>

#include "plans/clouds.hpp"

namespace plan_tests {
namespace {

double mle_under(const point_source& points, const settings& geometry) {
  return mle(with_geometry(points, parse_options<geometry_options>(geometry))).value;
}

TEST_CASE("a geometry by name is the one that its function gives") {
  const matrix<double> points = sample_cube(200, 3, 1);
  const std::vector<double> periods{1, 0, 0.5};
  CHECK(mle_under(points, {}) == mle(points).value);
  CHECK(mle_under(points, {{"metric", "cosine"}}) == mle(with_cosine_distance(points)).value);
  CHECK(mle_under(points, {{"metric", "manhattan"}}) == mle(with_manhattan_distance(points)).value);
  CHECK(mle_under(points, {{"metric", "chebyshev"}}) == mle(with_chebyshev_distance(points)).value);
  CHECK(mle_under(points, {{"period", periods}}) == mle(with_periods(points, periods)).value);
  CHECK(mle_under(points, {{"period", periods}, {"metric", "manhattan"}}) ==
        mle(with_periodic_manhattan_distance(points, periods)).value);
  CHECK(mle_under(points, {{"period", periods}, {"metric", "chebyshev"}}) ==
        mle(with_periodic_chebyshev_distance(points, periods)).value);
  CHECK(mle_under(points, {{"time_window", 5}, {"metric", "manhattan"}}) ==
        mle(with_time_window(with_manhattan_distance(points), 5)).value);
}

TEST_CASE("distances and neighbour tables by name give the points' estimate") {
  const matrix<double> points = sample_cube(90, 3, 2);
  matrix<double> squares(90, 90);
  std::vector<double> condensed;
  for (std::size_t i = 0; i < 90; ++i) {
    for (std::size_t j = 0; j < 90; ++j) {
      const double distance = std::hypot(points(i, 0) - points(j, 0), points(i, 1) - points(j, 1),
                                         points(i, 2) - points(j, 2));
      squares(i, j) = distance * distance;
      if (i < j) condensed.push_back(distance);
    }
  }
  const neighbor_graph graph = knn_graph(points, 30);
  matrix<double> table(90, 30);
  for (std::size_t i = 0; i < 90; ++i) std::ranges::copy(graph.distances(i), table.row(i).begin());
  const auto expected = Approx(mle(points).value);
  CHECK(mle_under(squares, {{"input", "distances"}, {"squared", true}}) == expected);
  CHECK(mle_under(matrix_view(condensed.data(), 1, condensed.size()), {{"input", "distances"}}) ==
        expected);
  CHECK(mle_under(table, {{"input", "neighbors"}}) == expected);
  CHECK_THROWS_WITH(mle_under(squares, {{"standardize", true}}), says("distance matrix"));
}

TEST_CASE("an embedding by name is embed_series, from a column or a row") {
  const matrix<double> series = two_tones(1500);
  const double expected = mle(embed_series(series.values(), 4)).value;
  CHECK(mle_under(series, {{"embed", 4}}) == expected);
  CHECK(mle_under(matrix_view(series.data(), 1, 1500), {{"embed", 4}, {"standardize", true}}) ==
        Approx(expected));
  CHECK(mle_under(series, {{"embed", 4}, {"metric", "chebyshev"}}) == Approx(2).margin(0.3));
  CHECK_THROWS_AS(mle_under(sample_cube(99, 2, 0), {{"embed", 2}}), unsupported_input);
  CHECK_THROWS_AS(mle_under(series, {{"embed", "2,3"}}), option_error);
}

TEST_CASE("options that do not go together are named") {
  const auto [given, message] = GENERATE(table<settings, const char*>({
      {{{"squared", true}}, "squared needs input=distances or neighbors"},
      {{{"input", "distances"}, {"metric", "cosine"}}, "metric needs input=points"},
      {{{"input", "distances"}, {"self_column", false}}, "self_column needs input=neighbors"},
      {{{"lag", 3}}, "lag needs embed"},
      {{{"embed", 0}}, "at least 1"},
      {{{"period", 1}, {"standardize", true}}, "period does not go with standardize"},
      {{{"period", 1}, {"metric", "cosine"}}, "metric=cosine"},
      {{{"period", -1}}, "positive"},
  }));
  const auto geometry = parse_options<geometry_options>(given);
  CHECK_THROWS_AS(check_geometry(geometry), option_error);
  CHECK_THROWS_WITH(check_geometry(geometry), says(message));
}

TEST_CASE("standardising undoes units and leaves a constant column constant") {
  const matrix<double> even = sample_cube(300, 3, 3);
  matrix<double> uneven(300, 4);
  for (std::size_t i = 0; i < 300; ++i) {
    uneven(i, 0) = even(i, 0) * 1e200;
    uneven(i, 1) = even(i, 1) + 1e6;
    uneven(i, 2) = even(i, 2) * 1e-200;
    uneven(i, 3) = std::nextafter(0.3, even(i, 0));
  }
  const point_block scaled = standardized(uneven).block({});
  for (std::size_t c = 0; c < 4; ++c) {
    double sum = 0;
    double squares = 0;
    for (std::size_t i = 0; i < 300; ++i) {
      sum += scaled(i, c);
      squares += scaled(i, c) * scaled(i, c);
    }
    CHECK(sum == Approx(0).margin(1e-5));
    CHECK(squares == Approx(c < 3 ? 300 : 0));
  }
  CHECK(mle_under(uneven, {{"standardize", true}}) == Approx(mle(standardized(even)).value));
}

TEST_CASE("Euclidean points reach a method unprepared, standardised or not") {
  const matrix<double> points = sample_cube(50, 2, 0);
  CHECK(with_geometry(points, {}).points() != nullptr);
  CHECK(with_geometry(points, {.standardize = true}).points() != nullptr);
}

}  // namespace
}  // namespace plan_tests
