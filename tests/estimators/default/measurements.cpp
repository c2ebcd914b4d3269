#include "clouds.hpp"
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

TEST_CASE("a patch shows which axis is curvature") {
  const auto flat = sample_gaussian(400, 3);
  const auto thin = changed(flat, [](double x, auto, auto c) { return c == 2 ? 0.1 * x : x; });
  const auto bent = changed(
      flat, [&](double x, auto i, auto c) { return c == 2 ? 0.1 * flat(i, 0) * flat(i, 1) : x; });
  const auto slab = detail::measure_patch(thin, 3, {});
  const auto saddle = detail::measure_patch(bent, 3, {});
  CHECK(std::abs(slab.bend[2]) < 0.1);
  CHECK(saddle.bend[2] > 1);
  CHECK(slab.residual[1] == Approx(0.01).epsilon(0.2));
  CHECK(saddle.residual[1] < 0.01 * saddle.variance[2]);
  CHECK(slab.shell[2] == Approx(1).epsilon(0.3));
  CHECK(detail::measure_patch(sample_sphere(400, 2), 3, {}).shell[2] < 0.02);
}

TEST_CASE("a noise floor is found with more rows than columns, and with fewer") {
  const std::size_t rows = GENERATE(80U, 1000U);
  const auto view =
      detail::joint::view_linearly(with_noise(embedded(sample_cube(rows, 4), 150), 0.02), {});
  CHECK(view.floor.removed);
  CHECK(view.points.columns() == 5);
  CHECK(std::sqrt(view.floor.variance) == Approx(0.02).epsilon(0.05));
}

TEST_CASE("a small sphere beside a line is not taken for noise") {
  random_source random(1);
  const auto tube = changed(sample_sphere(1000, 5), [](double x, auto, auto) { return 0.05 * x; });
  const auto points = changed(cloud(1000, 7), [&](double, auto i, std::size_t c) {
    return c < 6 ? tube(i, c) : random.uniform();
  });
  CHECK_FALSE(detail::joint::view_linearly(points, {}).floor.removed);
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
