#include <algorithm>
#include <cmath>
#include <graphdim/methods.hpp>
#include <graphdim/statistics/patch_eigenvalues.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <numbers>
#include <numeric>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

using scan_points = std::vector<std::array<double, 3>>;

double dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double share_of(const local_estimate& found, std::size_t first, std::size_t end, int dimension) {
  const auto rows = std::span(found.rows).subspan(first, end - first);
  return static_cast<double>(std::ranges::count(rows, dimension, &local_point::dimension)) /
         detail::real(rows.size());
}

/// Appends `count` points `at(i)`, with normal noise.
void add(scan_points& points, std::size_t count, double noise, const auto& at) {
  random_source random(points.size());
  for (std::size_t i = 0; i < count; ++i)
    for (double& x : points.emplace_back(at(i, random))) x += noise * random.normal();
}

}  // namespace

TEST_CASE("counted eigenvalues are those of the solver, on any instruction set") {
  const auto [size, columns] =
      GENERATE(table<std::size_t, std::size_t>({{4, 9}, {17, 2}, {33, 40}, {64, 12}, {101, 3}}));
  const matrix<double> points = sample_gaussian(size, columns, size);
  const matrix<double> products = detail::row_products(points.view(), points.view(), {});
  const std::vector<double> expected = detail::eigenvalues_of(products);
  const detail::patch_eigenvalues best(products, {});
  const std::vector<double> found = best.leading(size);
  for (std::size_t j = 0; j < size; ++j)
    REQUIRE(found[j] == Approx(expected[j]).margin(1e-6 * best.total()));
  CHECK(best.count_above(0.3) == static_cast<std::size_t>(std::ranges::count_if(
                                     expected, [&](double x) { return x > 0.3 * expected[0]; })));
  const auto on = [&](instruction_set set) {
    return detail::patch_eigenvalues(products, {.instructions = set}).leading(3);
  };
  CHECK(on(instruction_set::portable) == on(instruction_set::best));
}

TEST_CASE("a neighbourhood by radius is the points within it") {
  const matrix<double> points = sample_gaussian(1200, 2, 1);
  const neighbor_lists balls = neighbor_index(points).within(points, 0.6);
  const local_estimate found = local_dimensions(
      points, {.estimator = local_method::mom, .radius = 0.6, .eigenvalues = true});
  CHECK(found.notes.back().code == "radius-widened");
  for (std::size_t i = 0; i < points.rows(); i += 7) {
    const auto ball = balls.neighbors(i);
    REQUIRE(found.rows[i].k == std::max<std::size_t>(ball.size() - 1, 4));
    if (ball.size() < 5) continue;
    double variance = 0;
    for (std::size_t c = 0; c < 2; ++c) {
      std::vector<double> values(ball.size());
      std::ranges::transform(ball, values.begin(), [&](point_index j) { return points(j, c); });
      variance += std::pow(detail::spread(values), 2);
    }
    const double count = detail::real(ball.size());
    REQUIRE(found.eigenvalues(i, 0) + found.eigenvalues(i, 1) ==
            Approx(variance * count / (count - 1)));
  }
  CHECK(local_dimensions(points, {.k = 30, .radius = 0.6}).k == 30);
  CHECK(share_of(local_dimensions(points, {.radius = 0.6}), 0, 1200, 2) > 0.97);
  CHECK_THROWS_AS(local_dimensions(points, {.radius = 0}), option_error);
}

TEST_CASE("on a sphere the normal is the radius, and the tangents are across it") {
  const matrix<double> points = sample_sphere(1500, 2, 2);
  const local_options options{.tangents = true, .normals = true};
  const bool at_queries = GENERATE(false, true);
  const local_estimate found =
      at_queries ? local_dimensions(sample_sphere(1500, 2, 3), points,
                                    {local_method::pca, 30, {}, {}, false, true, true})
                 : local_dimensions(points, options);
  REQUIRE(found.tangents.columns() == 6);
  for (std::size_t i = 0; i < points.rows(); i += 10) {
    REQUIRE(std::abs(dot(found.normals.row(i), points.row(i))) > 0.98);
    REQUIRE(dot(found.tangent(i, 0), found.tangent(i, 0)) == Approx(1));
    REQUIRE(dot(found.tangent(i, 0), found.normals.row(i)) == Approx(0).margin(1e-9));
  }
}

TEST_CASE("axes are in the caller's columns and unit, also in more columns than neighbours") {
  const std::size_t columns = GENERATE(3U, 40U);
  const matrix<double> square = sample_cube(200, 2, 4);
  matrix<double> points(201, columns);
  for (std::size_t i = 0; i < 201; ++i)
    for (std::size_t c = 1; c < columns; ++c)
      points(i, c) = 1e100 * square(i % 200, c == 1 ? 0 : 1);
  const local_options options{
      .k = 16, .eigenvalues = true, .tangents = true, .normals = columns == 3};
  const local_estimate found = local_dimensions(points, options);
  CHECK(std::ranges::equal(found.tangents.row(0), found.tangents.row(200)));
  CHECK(found.tangent(0, 0)[0] == 0);
  CHECK(dot(found.tangent(0, 0), found.tangent(0, 0)) == Approx(1));
  CHECK(found.eigenvalues(0, 0) > 1e196);
  CHECK(found.eigenvalues(0, 2) < 1e-12 * found.eigenvalues(0, 0));
  if (columns == 3) CHECK(found.normals(0, 0) == 1);
  if (columns > 3)
    CHECK_THROWS_WITH(local_dimensions(points, {.k = 16, .normals = true}), says("raise k"));
}

TEST_CASE("eigenvalues need no coordinates, but axes do") {
  const matrix<double> points = sample_cube(200, 2, 5);
  const dataset given =
      from_distance_function(200,
                             [&](std::size_t i, std::size_t j) {
                               return euclidean_distance(points.row(i), points.row(j));
                             },
                             {});
  const local_options options{.k = 12, .eigenvalues = true};
  CHECK(local_dimensions(given, options).eigenvalues(7, 1) ==
        Approx(local_dimensions(points, options).eigenvalues(7, 1)));
  CHECK_THROWS_AS(local_dimensions(given, {.normals = true}), unsupported_input);
  CHECK_THROWS_AS(local_dimensions(with_manhattan_distance(points), options), unsupported_input);
}

TEST_CASE("a global method reads each neighbourhood as a cloud") {
  const matrix<double> points = sample_cube(150, 3, 6);
  const char* key = GENERATE("method", "estimator");
  const local_plan plan = make_local_plan({{key, "mind"}, {"k", 40}, {"mind.k", 12}});
  const local_estimate found = run_local({"", points}, plan);
  const neighbor_graph near = knn_query(points, points, 41);
  for (std::size_t i = 0; i < 150; i += 30) {
    const matrix<double> hood = detail::widened_rows(points.view(), near.neighbors(i));
    CHECK(found.rows[i].value == Approx(find_method("mind").estimate(hood, {{"k", 12}}, {}).value));
  }
  CHECK(make_local_plan(plan.parameters).parameters == plan.parameters);
  CHECK_THROWS_AS(make_local_plan({{key, "nothing"}}), option_error);
  CHECK_THROWS_WITH(run_local({"", points}, make_local_plan({{"method", "auto"}, {"k", 10}})),
                    says("among the 10 neighbours of row"));
}

TEST_CASE("each part of a noisy scan gets its dimension") {
  scan_points points;
  add(points, 7200, 0.02, [](std::size_t i, random_source&) {
    const double radius =
        1.8 / std::tan((15 - 1.5 * detail::real(i / 900)) * std::numbers::pi / 180);
    const double angle = 2 * std::numbers::pi * detail::real(i) / 900;
    return std::array{radius * std::cos(angle), radius * std::sin(angle), 0.0};
  });
  add(points, 2000, 0.02, [](std::size_t, random_source& random) {
    return std::array{random.uniform(-5, 5), 12.0, random.uniform(0, 4)};
  });
  add(points, 6000, 0.02, [](std::size_t i, random_source& random) {
    return std::array{random.uniform(-4, 4), detail::real(i % 3), 6.0};
  });
  add(points, 1500, 0.8, [](std::size_t, random_source&) { return std::array{9.0, -4.0, 4.0}; });
  const local_estimate found = local_dimensions(points, {.normals = true});
  CHECK(share_of(found, 0, 7200, 2) > 0.95);
  CHECK(share_of(found, 7200, 9200, 2) > 0.95);
  CHECK(share_of(found, 9200, 15'200, 1) > 0.95);
  CHECK(share_of(found, 15'200, 16'700, 3) > 0.9);
  CHECK(found.notes.back().code == "scan-lines");
  CHECK(found.rows[4000].interval.low == 1);
  CHECK(found.normals(4000, 2) > 0.99);
  CHECK(share_of(local_dimensions(points, {.k = 16}), 4000, 7200, 1) > 0.9);
}

TEST_CASE("the turns of a spiral are no scan lines, and a narrow wall is no wire") {
  scan_points points;
  add(points, 3000, 0.01, [](std::size_t, random_source& random) {
    const double angle = 40 * std::sqrt(random.uniform());
    return std::array{angle * std::cos(angle), angle * std::sin(angle), 0.0};
  });
  add(points, 2000, 0.005, [](std::size_t, random_source& random) {
    return std::array{random.uniform(0, 80), 60.0, random.uniform(0, 2)};
  });
  const local_estimate found = local_dimensions(points);
  CHECK(share_of(found, 0, 3000, 1) > 0.97);
  CHECK(share_of(found, 3000, 5000, 2) > 0.9);
}

TEST_CASE("each row of a mixed cloud gets its part, in or out of the default's sample") {
  matrix<double> points = sample_cube(12'000, 6, 7);
  for (std::size_t i = 0; i < 4000; ++i)
    for (std::size_t c = 2; c < 6; ++c) points(i, c) = 1.5;
  const local_estimate found =
      local_dimensions(points, {.estimator = local_method::fsa, .parts = true});
  REQUIRE(found.parts.size() == 2);
  std::size_t right = 0;
  for (std::size_t i = 0; i < points.rows(); ++i)
    right += found.parts.at(found.part_of_row[i]).dimension == (i < 4000 ? 2 : 6) ? 1U : 0U;
  CHECK(right > 11'800);
  const local_estimate whole = local_dimensions(sample_cube(300, 3), {.parts = true});
  CHECK(whole.parts.size() == 1);
  CHECK(whole.part_of_row == std::vector<point_index>(300));
}
