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
  detail::principal_components axes(points, false, {});
  REQUIRE(axes.variances().size() == 3);
  CHECK(axes.variances()[0] == Approx(18.0 / 5));
  CHECK(axes.variances()[2] == Approx(2.0 / 5));
  CHECK(std::abs(axes.project(1, {})(4, 0)) == Approx(3));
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

TEST_CASE("eigenvectors satisfy their equation, from the solver and from subspace iteration") {
  const auto [order, rank] = GENERATE(table<std::size_t, std::size_t>({{1, 1}, {9, 9}, {150, 6}}));
  const double size = GENERATE(1.0, 1e-40);
  const auto factor =
      changed(sample_gaussian(order, rank), [&](double x, auto, auto) { return size * x; });
  const auto symmetric = detail::row_products(factor.view(), factor.view(), {});
  const auto values = detail::eigen_rows(symmetric, false).first;
  const auto vectors = detail::leading_eigenvectors(symmetric, rank, {});
  const auto images = detail::row_products(vectors.view(), symmetric.view(), {});
  for (std::size_t i = 0; i < rank; ++i) {
    CHECK(detail::squared_length(vectors.row(i)) == Approx(1));
    for (std::size_t c = 0; c < order; ++c)
      REQUIRE(std::abs(images(i, c) - values[i] * vectors(i, c)) < 1e-10 * values[0]);
  }
}

TEST_CASE("the leading components are those of the full decomposition, on narrow and wide points") {
  const std::size_t columns = GENERATE(12U, 150U);
  const auto points = with_noise(embedded(sample_cube(120, 5), columns), 0.01);
  const auto leading =
      detail::find_leading_components(detail::centered_rows(point_block(points.view())), 7, {});
  detail::principal_components all(points, true, {});
  const auto scores = all.project(5, {});
  REQUIRE(leading.count() == 7);
  for (std::size_t axis = 0; axis < 5; ++axis) {
    CHECK(leading.variances[axis] == Approx(all.variances()[axis]));
    CHECK(detail::squared_length(leading.axes.row(axis)) == Approx(1));
    CHECK(std::abs(leading.scores(3, axis)) == Approx(std::abs(scores(3, axis))).epsilon(1e-4));
  }
  CHECK(leading.variance_past(5) ==
        Approx(std::accumulate(all.variances().begin() + 5, all.variances().end(), 0.0)));
}
