#include <cmath>
#include <numbers>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

TEST_CASE("a stationary series has the dimension of the space that it explores") {
  const std::size_t columns = GENERATE(6U, 30U);
  cloud series = sample_gaussian(6000, columns);
  for (std::size_t i = 1; i < series.rows(); ++i)
    for (std::size_t c = 0; c < columns; ++c) series(i, c) += 0.98 * series(i - 1, c);
  const auto result = estimate(series);
  CHECK(result.value == Approx(columns).epsilon(0.1));
  CHECK(find_note(result, "trajectory"));
  CHECK(result.points == 6000);
  CHECK(result.rows_used < 1000);
  CHECK_FALSE(find_note(estimate(series, {.adapt = false}), "trajectory"));
}

TEST_CASE("three tones cover a torus of three dimensions") {
  const auto tones = changed(cloud(8000, 6), [](double, std::size_t i, std::size_t c) {
    const double angle = 0.06 * detail::real(i) * std::sqrt(detail::real(1 + c / 2));
    return c % 2 == 0 ? std::cos(angle) : std::sin(angle);
  });
  CHECK(estimate(tones).dimension == 3);
}

TEST_CASE("one sweep along a curve is a curve, however often it winds") {
  const double turns = GENERATE(2.0, 12.0, 45.0);
  const bool closes = GENERATE(false, true);
  const auto coil = changed(cloud(3000, 3), [&](double, std::size_t i, std::size_t c) {
    const double t = 2 * std::numbers::pi * detail::real(i) / 3000;
    if (!closes) return std::array{std::cos(turns * t), std::sin(turns * t), 4 * t}[c];
    const double radius = 5 + std::cos(turns * t);
    return std::array{radius * std::cos(t), radius * std::sin(t), std::sin(turns * t)}[c];
  });
  CAPTURE(turns, closes);
  const auto result = estimate(coil);
  CHECK(result.dimension == 1);
  CHECK_FALSE(find_note(result, "trajectory"));
}

TEST_CASE("rows that are sorted or grouped are no trajectory") {
  const auto sorted = changed(sample_cube(2000, 2), [](double x, std::size_t i, auto c) {
    return c == 0 ? (detail::real(i) + x) / 2000 : x;
  });
  CHECK_FALSE(find_note(estimate(sorted), "trajectory"));
  const auto centers = sample_gaussian(200, 6, 1);
  const auto grouped = changed(sample_gaussian(2000, 6), [&](double x, std::size_t i, auto c) {
    return x + 5 * centers(i / 10, c);
  });
  CHECK_FALSE(find_note(estimate(grouped), "trajectory"));
}
