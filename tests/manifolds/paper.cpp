#include <algorithm>
#include <cmath>
#include <graphdim/manifolds/paper.hpp>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("the paraboloid has uniform margins and lies on its surface") {
  const auto points = sample_paraboloid(4000, 3, 1);
  double below_a_quarter = 0;
  for (std::size_t i = 0; i < points.rows(); ++i) {
    const auto x = points.row(i);
    REQUIRE(x[3] == Approx(x[0] * x[0] + x[1] * x[1] + x[2] * x[2]));
    below_a_quarter += x[1] < 0.25;
  }
  CHECK(below_a_quarter / 4000 == Approx(0.25).margin(0.025));
}

TEST_CASE("the band and the roll lie on their surfaces") {
  const auto band = sample_moebius_band(200, 2);
  const auto roll = sample_mixture_swiss_roll(200, 2);
  for (std::size_t i = 0; i < 200; ++i) {
    const double twist = 5 * std::atan2(band(i, 1), band(i, 0));
    const double outward = std::hypot(band(i, 0), band(i, 1)) - 1;
    REQUIRE(outward * std::sin(twist) == Approx(band(i, 2) * std::cos(twist)).margin(1e-12));
    REQUIRE(std::hypot(outward, band(i, 2)) <= 0.5);
    const double turn = std::hypot(roll(i, 0), roll(i, 2));
    REQUIRE(roll(i, 0) == Approx(turn * std::cos(turn)).margin(1e-9));
  }
}

TEST_CASE("the paper's data sets are seeded and have 3 (m + 1) columns") {
  for (const manifold& shape : paper_manifolds()) {
    const auto points = shape.sample(20, 7);
    const auto plain = shape.dimension + 1;
    REQUIRE(points.columns() == 3 * plain);
    CHECK(points(5, plain) == std::sin(points(5, 0)));
    CHECK(points(5, 2 * plain) == points(5, 0) * points(5, 0));
    CHECK(std::ranges::equal(points.values(), shape.sample(20, 7).values()));
    CHECK_FALSE(std::ranges::equal(points.values(), shape.sample(20, 8).values()));
  }
}
