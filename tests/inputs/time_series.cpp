#include <array>
#include <graphdim/estimators/delays.hpp>
#include <graphdim/estimators/levina_bickel.hpp>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

/// By the midpoint rule in steps of 0.001.
std::vector<double> lorenz_x(std::size_t count, int steps_between) {
  using state = std::array<double, 3>;
  const auto advance = [](const state& from, const state& at, double time) {
    const auto [x, y, z] = at;
    return state{from[0] + time * 10 * (y - x), from[1] + time * (x * (28 - z) - y),
                 from[2] + time * (x * y - 8 * z / 3)};
  };
  state now{-5.8, -8.1, 20.2};
  std::vector<double> series(count);
  for (double& x : series) {
    for (int step = 0; step < steps_between; ++step)
      now = advance(now, advance(now, now, 0.0005), 0.001);
    x = now[0];
  }
  return series;
}

}  // namespace

TEST_CASE("a delay embedding lays a series out in rows") {
  const std::vector<double> series{0, 1, 2, 3, 4, 5, 6, 7};
  CHECK(
      std::ranges::equal(delay_embedding(series, 3, 2, 3).values(), std::array{0, 2, 4, 3, 5, 7}));
  CHECK(delay_embedding(series, 2, 7).rows() == 1);
  CHECK_THROWS_WITH(delay_embedding(series, 2, 8), says("do not fit"));
  CHECK_THROWS_WITH(delay_embedding(series, SIZE_MAX, SIZE_MAX), says("do not fit"));
  CHECK_THROWS_WITH(delay_embedding(series, 2, 0), says("at least 1"));
  CHECK_THROWS_WITH(delay_embedding(std::vector{1.0, std::nan("")}, 1, 1), says("row 1"));
}

TEST_CASE("the suggested lag follows the autocorrelation, in any unit") {
  const double unit = GENERATE(1.0, 1e300, 1e-300);
  std::vector<double> wave(5000);
  for (std::size_t t = 0; t < wave.size(); ++t)
    wave[t] = unit * (7 + std::sin(0.1 * detail::real(t)));
  CHECK(suggest_lag(wave) == 9);  // cos(0.886) = 1 - 1/e
  CHECK_THROWS_WITH(suggest_lag(std::vector<double>(100, 3)), says("constant"));
  std::sort(wave.begin(), wave.end());
  CHECK_THROWS_WITH(suggest_lag(wave), says("trend"));
}

TEST_CASE("one coordinate of the Lorenz system gives about 2.06") {
  const auto curve = dimension_over_delays(lorenz_x(60'000, GENERATE(10, 50)), {.max_delays = 5});
  REQUIRE(curve.plateau);
  CHECK(curve.plateau->delays == 3);
  CHECK(curve.plateau->estimate.value == Approx(2.06).margin(0.08));
}

TEST_CASE("noise has no plateau, and a failed step loses no other") {
  random_source random(1);
  std::vector<double> noise(2000);
  for (double& x : noise) x = random.normal();
  const auto curve = dimension_over_delays(noise);
  CHECK(curve.embedding.lag == 1);
  CHECK(curve.steps.size() == 8);
  CHECK_FALSE(curve.plateau);

  for (double& x : noise) x = std::round(2 * x);
  const auto coarse = dimension_over_delays(noise, {.max_delays = 4});
  CHECK(coarse.notes.at(0).code == "step-failed");
  CHECK(coarse.steps.back().delays == 4);
  CHECK_THROWS_AS(dimension_over_delays(noise, {}, {.on_progress = [](auto) { return false; }}),
                  cancelled);
}
