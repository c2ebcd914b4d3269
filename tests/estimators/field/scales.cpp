#include <graphdim/estimators/scales/plateau.hpp>
#include <graphdim/graphdim.hpp>
#include <vector>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;

namespace {

std::vector<scale_point> curve_of(const std::vector<double>& values) {
  std::vector<scale_point> scales;
  scales.reserve(values.size());
  for (const double value : values) scales.push_back({0, value, {0.99 * value, 1.01 * value}});
  return scales;
}

}  // namespace

TEST_CASE("the curve falls from the noise to a plateau at the manifold's dimension") {
  const auto points = field::padded(sample_sphere(6000, 2, 1), 8, 0.008);
  const scale_ladder by = GENERATE(scale_ladder::rank, scale_ladder::thinning);
  const scale_curve curve = dimension_over_scale(points, {.by = by, .max_rank = 256});
  CHECK(curve.scales.front().value > 3);
  REQUIRE(curve.plateau);
  CHECK(curve.plateau->value == Approx(2).epsilon(0.06));
  CHECK(curve.plateau->first > 1);
  CHECK(curve.points == 6000);
  for (std::size_t i = 1; i < curve.scales.size(); ++i) {
    CHECK(curve.scales[i].radius > curve.scales[i - 1].radius);
    CHECK(curve.scales[i].interval.contains(curve.scales[i].value));
  }
}

TEST_CASE("a plateau is three level scales, and the lower of two") {
  CHECK_FALSE(detail::find_plateau(curve_of({9, 7, 5, 4, 3, 3})));
  CHECK(detail::find_plateau(curve_of({9, 3.05, 3, 2.98, 3.4}))->first == 1);
  CHECK(detail::find_plateau(curve_of({3, 3, 3, 3, 1.5, 1, 1, 1}))->dimension == 1);
  CHECK(detail::find_plateau(curve_of({1, 1, 1, 1, 1.5, 2, 2, 2}))->dimension == 1);
  const auto noisy = field::padded(sample_cube(4000, 2), 20, 0.01);
  CHECK(field::notes(dimension_over_scale(noisy), "no-plateau"));
}

TEST_CASE("the curve leaves out the scales at which a grid's distances tie") {
  const auto grid = field::square_grid(40);
  const scale_curve curve = dimension_over_scale(grid, {.by = scale_ladder::thinning});
  CHECK(field::notes(curve, "tied-distances"));
  CHECK(curve.scales.front().sample_size < 1600);
  REQUIRE(curve.plateau);
  CHECK(curve.plateau->dimension == 2);
  CHECK(dimension_over_scale(grid).scales.back().value == Approx(2).epsilon(0.15));
}

TEST_CASE("the curve is the same at any thread count and in any unit") {
  auto points = sample_cube(700, 3);
  const scale_options options{.by = GENERATE(scale_ladder::rank, scale_ladder::thinning)};
  const auto plain = dimension_over_scale(points, options, {.threads = 1}).scales;
  for (double& x : points.values()) x *= 0x1p700;
  const auto huge = dimension_over_scale(points, options, {.threads = 3}).scales;
  REQUIRE(huge.size() == plain.size());
  for (std::size_t i = 0; i < plain.size(); ++i) {
    CHECK(huge[i].value == plain[i].value);
    CHECK(huge[i].radius == plain[i].radius * 0x1p700);
  }
}

TEST_CASE("the curve fits small samples and other inputs, or says why not") {
  CHECK(dimension_over_scale(sample_cube(20, 2)).scales.size() == 4);
  CHECK_THROWS_WITH(dimension_over_scale(sample_cube(GENERATE(0U, 1U, 2U), 2)), says("at least 3"));
  const scale_options thinning{.by = scale_ladder::thinning};
  const auto points = sample_cube(600, 2);
  CHECK(dimension_over_scale(with_periods(points, {1, 1}), thinning).plateau->dimension == 2);
  CHECK(dimension_over_scale(with_time_window(points, 250), thinning).scales.size() >= 3);
  CHECK(dimension_over_scale(with_manhattan_distance(points)).plateau->dimension == 2);
}
