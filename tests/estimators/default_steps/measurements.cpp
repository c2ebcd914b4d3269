#include <graphdim/estimators/default/linear_view.hpp>
#include <graphdim/statistics/patch_shape.hpp>

#include "estimators/default/clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

TEST_CASE("a patch shows which axis is curvature") {
  const auto flat = sample_gaussian(400, 3);
  const auto thin = changed(flat, [](double x, auto, auto c) { return c == 2 ? 0.1 * x : x; });
  const auto bent = changed(
      flat, [&](double x, auto i, auto c) { return c == 2 ? 0.1 * flat(i, 0) * flat(i, 1) : x; });
  const auto slab = detail::measure_patch(point_block(thin), 3, {});
  const auto saddle = detail::measure_patch(point_block(bent), 3, {});
  CHECK(std::abs(slab.bend[2]) < 0.1);
  CHECK(saddle.bend[2] > 1);
  CHECK(slab.residual[1] == Approx(0.01).epsilon(0.2));
  CHECK(saddle.residual[1] < 0.01 * saddle.variance[2]);
  CHECK(slab.shell[2] == Approx(1).epsilon(0.3));
  CHECK(detail::measure_patch(point_block(sample_sphere(400, 2)), 3, {}).shell[2] < 0.02);
}

TEST_CASE("a noise floor is found with more rows than columns, and with fewer") {
  const std::size_t rows = GENERATE(80U, 1000U);
  const auto view = detail::joint::view_linearly(
      point_block(with_noise(embedded(sample_cube(rows, 4), 150), 0.02)), {});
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
  CHECK_FALSE(detail::joint::view_linearly(point_block(points), {}).floor.removed);
}
