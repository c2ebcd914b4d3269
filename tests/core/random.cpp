#include <algorithm>
#include <graphdim/core/random.hpp>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("the mixer gives SplitMix64's published first output") {
  CHECK(detail::scramble(0x9e3779b97f4a7c15U) == 0xe220a8397b1dcdafU);
}

TEST_CASE("each distribution has its mean and variance") {
  random_source random(1);
  const auto check_moments = [](double mean, double variance, const auto& draw) {
    constexpr int count = 200'000;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < count; ++i) {
      const double deviation = draw() - mean;
      sum += deviation;
      squares += deviation * deviation;
    }
    CHECK(std::abs(sum / count) < 4 * std::sqrt(variance / count));
    CHECK(squares / count == Approx(variance).epsilon(0.04));
  };
  check_moments(0.5, 1.0 / 12, [&] { return random.uniform(); });
  check_moments(0, 1, [&] { return random.normal(); });
  check_moments(1, 1, [&] { return random.exponential(); });
  for (const double shape : {0.4, 1.0, 9.0})
    check_moments(shape, shape, [&] { return random.gamma(shape); });
}

TEST_CASE("choosing everything gives a permutation that depends on seed and stream") {
  auto order = random_source(1).choose(100, 100);
  CHECK(order == random_source(1).choose(100, 100));
  CHECK(order != random_source(2).choose(100, 100));
  CHECK(order != random_source(1, 1).choose(100, 100));
  std::ranges::sort(order);
  CHECK(order == detail::first_indices(100));
}
