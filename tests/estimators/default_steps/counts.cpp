#include <cmath>
#include <graphdim/statistics/detail/count_rows.hpp>

#include "estimators/default/clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

TEST_CASE("the mean thinned logarithm of a Poisson count depends on the thinned rate alone") {
  const auto mean_of = [](double q, double rate) {
    const detail::thinned_logarithm logarithm(q);
    double sum = 0;
    for (int x = 1; x < 3000; ++x)
      sum += std::exp(x * std::log(rate) - rate - std::lgamma(x + 1)) * logarithm(x);
    return sum;
  };
  // The entire exponential integral at 1, from Abramowitz and Stegun's table 5.1.
  CHECK(mean_of(1, 1) == Approx(0.7965996));
  for (const double thinned_rate : {0.1, 2.0, 60.0})
    for (const double q : {0.05, 0.4, 1.7})
      CHECK(mean_of(q, thinned_rate / q) == Approx(mean_of(1, thinned_rate)).epsilon(1e-3));
}

TEST_CASE("counts are recovered from each usual normalisation, also from three decimals") {
  random_source random(1);
  const auto counts = changed(cloud(60, 80), [&](double, std::size_t i, std::size_t c) {
    return poisson(random, (1 + detail::real(i % 3)) * 0.03 * detail::real(c));
  });
  const std::size_t form = GENERATE(0U, 1U, 2U, 3U, 4U, 5U);
  const auto stored = changed(counts, [&](double x, std::size_t i, auto) {
    const double scaled = x * (3 + 0.37 * detail::real(i));
    const std::array forms{
        x,      std::log1p(scaled), std::log2(1 + scaled), std::log10(1 + scaled),
        scaled, std::sqrt(scaled)};
    return std::round(1000 * forms[form]) / 1000;
  });
  CAPTURE(form);
  const auto format = detail::find_count_format(stored);
  REQUIRE(format);
  sparse_row row;
  sparse_row expected;
  point_source(stored).read_non_zeros(7, row);
  point_source(counts).read_non_zeros(7, expected);
  CHECK(format->counts_of(row) == expected);
}

TEST_CASE("bits, ratings, pixels and rectified units are not counts") {
  const auto normals = sample_gaussian(100, 60);
  const auto is_counts = [&](const auto& change) {
    return detail::find_count_format(
               changed(normals, [&](double x, auto, auto) { return change(x); }))
        .has_value();
  };
  CHECK_FALSE(is_counts([](double x) { return x > 1 ? 1 : 0; }));
  CHECK_FALSE(is_counts([](double x) { return std::clamp(std::round(1.5 + x), 0.0, 4.0); }));
  CHECK_FALSE(is_counts([](double x) { return std::clamp(std::round(200 * x), 0.0, 255.0); }));
  CHECK_FALSE(is_counts([](double x) { return std::max(x, 0.0); }));
}
