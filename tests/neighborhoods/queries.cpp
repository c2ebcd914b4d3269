#include <algorithm>
#include <cmath>
#include <graphdim/methods.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

double levina_bickel_at(std::span<const double> r) {
  double sum = 0;
  for (const double inner : r) sum += std::log(r.back() / inner);
  return detail::real(r.size() - 1) / sum;
}

matrix<double> distances_of(const neighbor_graph& graph) {
  matrix<double> table(graph.size(), graph.k());
  for (std::size_t i = 0; i < graph.size(); ++i)
    std::ranges::copy(graph.distances(i), &table(i, 0));
  return table;
}

}  // namespace

TEST_CASE("a query's dimension comes from the reference alone, under any metric") {
  const metric_options metric = GENERATE(
      metric_options(), metric_options{metric_kind::cosine}, metric_options{metric_kind::manhattan},
      metric_options{metric_kind::chebyshev, true}, metric_options{.period = {1, 0, 0.5, 1}});
  matrix<double> reference = sample_cube(400, 4, 1);
  for (std::size_t i = 0; i < 400; ++i) reference(i, 3) = 0.25;  // the queries leave this column
  const matrix<double> queries = sample_cube(50, 4, 2);
  const neighbor_graph near = neighbor_index(reference, metric).query(queries, 20);
  const local_estimate found = local_dimensions_at(reference, queries, {}, metric);
  const local_estimate from_table = local_dimensions_from_neighbors(distances_of(near));
  REQUIRE(found.rows.size() == 50);
  for (std::size_t i = 0; i < 50; ++i) {
    REQUIRE(found.rows[i].value == Approx(levina_bickel_at(near.distances(i))));
    REQUIRE(found.rows[i].radius == Approx(near.distances(i).back()));
    REQUIRE(from_table.rows[i].value == Approx(found.rows[i].value));
  }
}

TEST_CASE("a query that equals a reference point reads as that point does") {
  const matrix<double> points = sample_sphere(300, 3, 3);
  matrix<float> rounded(20, 4);
  std::transform(points.data(), points.data() + 80, rounded.data(),
                 [](double x) { return static_cast<float>(x); });
  std::vector<std::span<const double>> with_copies;
  with_copies.reserve(400);
  for (std::size_t i = 0; i < 400; ++i) with_copies.push_back(points.row(i % 300));
  local_options options{.estimator = static_cast<local_method>(GENERATE(range(1, 7))),
                        .eigenvalues = true};
  if (GENERATE(false, true)) options.radius = 0.8;
  const local_estimate own = local_dimensions(points, options);
  const local_estimate exact = local_dimensions(with_copies, points, options);
  const local_estimate nearly = local_dimensions(points, rounded, options);
  CHECK(exact.duplicates == 100);
  for (std::size_t i = 0; i < 20; ++i) {
    REQUIRE(exact.rows[i].value == Approx(own.rows[i].value));
    REQUIRE(exact.eigenvalues(i, 1) == Approx(own.eigenvalues(i, 1)));
    REQUIRE(nearly.rows[i].value == Approx(own.rows[i].value).epsilon(1e-3));
  }
}

TEST_CASE("a table may hold a query's copy, exact or not") {
  const matrix<double> points = sample_cube(300, 5, 4);
  matrix<double> table = distances_of(knn_query(points, sample_cube(30, 5, 5), 21));
  const neighbor_graph own = knn_query(points, points, 21);
  for (std::size_t i = 0; i < 2; ++i) std::ranges::copy(own.distances(i), &table(i, 0));
  table(1, 0) = 1e-4;
  const local_estimate found = local_dimensions_from_neighbors(table);
  for (std::size_t i = 0; i < 2; ++i)
    CHECK(found.rows[i].value == Approx(levina_bickel_at(own.distances(i).subspan(1))));
  CHECK_THROWS_WITH(local_dimensions_from_neighbors(table, {.k = 22}), says("has 21 neighbours"));
  CHECK_THROWS_AS(local_dimensions_from_neighbors(table, {.estimator = local_method::tle}),
                  unsupported_input);
}

TEST_CASE("queries off a surface read higher than nearly all on it") {
  matrix<double> queries = sample_sphere(200, 2, 7);
  for (std::size_t i = 100; i < 200; ++i)
    for (double& x : queries.row(i)) x *= 1.3;
  const auto rows = local_dimensions(sample_sphere(2000, 2, 6), queries).rows;
  const auto value = &local_point::value;
  CHECK(std::ranges::max(std::span(rows).first(100), {}, value).value <
        std::ranges::min(std::span(rows).subspan(100), {}, value).value);
}

TEST_CASE("a query too far to tell its neighbours apart costs no other its value") {
  matrix<double> queries = sample_cube(3, 2, 9);
  queries(1, 0) = 1e30;
  const local_estimate found = local_dimensions(sample_cube(100, 2, 8), queries);
  CHECK(found.rows[1].value == 1e9);
  CHECK(found.rows[2].value < 10);
  CHECK(found.notes.at(0).code == "tied-distances");
}

TEST_CASE("queries name what they cannot use") {
  const matrix<double> points = sample_cube(50, 2);
  matrix<double> broken = points;
  broken(3, 1) = NAN;
  CHECK_THROWS_WITH(local_dimensions(points, broken), says("in the queries, row 3"));
  CHECK_THROWS_WITH(local_dimensions(points, sample_cube(5, 3)), says("have 3 columns"));
  CHECK_THROWS_WITH(local_dimensions(points, points, {.k = 50}), says("at least 51"));
  CHECK_THROWS_AS(local_dimensions(points, points, {.smooth = true}), option_error);
  CHECK_THROWS_AS(local_dimensions_at(points, points, {.estimator = local_method::pca},
                                      {metric_kind::manhattan}),
                  unsupported_input);
  CHECK(local_dimensions(points, {}).rows.size() == 50);
  CHECK(local_dimensions(sample_cube(8, 2), points).k <= 8);
}
