#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/detail/linalg/principal_components.hpp>
#include <graphdim/statistics/summaries.hpp>

#include "estimators/default/clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

TEST_CASE("principal components agree between the covariance and the Gram matrix") {
  const std::size_t columns = GENERATE(4U, 50U);
  // An octahedron far from the origin: the variance of each axis is 2 length^2 / 5.
  const auto points = changed(cloud(6, columns), [](double, std::size_t i, std::size_t c) {
    return 1e9 + (c == i / 2 ? detail::real(c + 1) * (i % 2 == 0 ? 1 : -1) : 0);
  });
  detail::principal_components axes(point_block(points.view()), {});
  REQUIRE(axes.variances().size() == 3);
  CHECK(axes.variances()[0] == Approx(18.0 / 5));
  CHECK(axes.variances()[2] == Approx(2.0 / 5));
  CHECK(std::abs(axes.project(1, 6, {})(4, 0)) == Approx(3));
}

TEST_CASE("the covariance of many columns equals plain sums") {
  const auto points = sample_cube(300, 200);
  const point_block block(points.view());
  const auto by_column = detail::transposed(detail::centered_rows(block).view());
  const auto expected = detail::row_products(by_column.view(), by_column.view(), {});
  const auto found = detail::second_moments(block, {});
  CHECK(std::ranges::equal(found.values(), expected.values(),
                           [](double a, double b) { return std::abs(a - b) < 1e-11; }));
}

TEST_CASE("rows that the axes were not fitted to are projected as the others are") {
  constexpr std::size_t fitted = detail::principal_components::max_order;
  const auto points = embedded(sample_cube(fitted + 5, 3), fitted + 20);
  const detail::principal_components axes(point_block(points.view()), {});
  REQUIRE(axes.variances().size() == 3);
  const auto scores = axes.project(3, points.rows(), {});
  CHECK(euclidean_distance(scores.row(0), scores.row(fitted + 4)) ==
        Approx(euclidean_distance(points.row(0), points.row(fitted + 4))));
}

TEST_CASE("the leading components are those of the full decomposition, on narrow and wide points") {
  const std::size_t columns = GENERATE(12U, 150U);
  const auto points = with_noise(embedded(sample_cube(120, 5), columns), 0.01);
  const auto leading =
      detail::find_leading_components(detail::centered_rows(point_block(points.view())), 7, {});
  detail::principal_components all(point_block(points.view()), {});
  const auto scores = all.project(5, 120, {});
  REQUIRE(leading.count() == 7);
  for (std::size_t axis = 0; axis < 5; ++axis) {
    CHECK(leading.variances[axis] == Approx(all.variances()[axis]));
    CHECK(detail::squared_length(leading.axes.row(axis)) == Approx(1));
    CHECK(std::abs(leading.scores(3, axis)) == Approx(std::abs(scores(3, axis))).epsilon(1e-4));
  }
  CHECK(leading.variance_past(5) ==
        Approx(std::accumulate(all.variances().begin() + 5, all.variances().end(), 0.0)));
}
