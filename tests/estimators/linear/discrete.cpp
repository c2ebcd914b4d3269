#include <graphdim/estimators/detail/log_gamma.hpp>
#include <graphdim/estimators/discrete/lattice_balls.hpp>

#include "samples.hpp"

using namespace samples;

TEST_CASE("the volumes of lattice balls are Delannoy's numbers") {
  const detail::lattice_volumes cubic(3, 1'000'000);
  for (const auto& [radius, sites] : {std::pair{0U, 1}, {1U, 7}, {2U, 25}, {3U, 63}, {10U, 1561}})
    CHECK(std::exp(cubic[radius].log) == Approx(sites));
  CHECK(std::exp(cubic[1'000'000].log) == Approx(4.0 / 3 * std::pow(1e6 + 0.5, 3)));
  const double step = 1e-6;
  CHECK(cubic[10].slope ==
        Approx((detail::lattice_volumes(3 + step, 10)[10].log - cubic[10].log) / step));
  for (const double x : {0.01, 1.0, 7.5, 400.0})
    CHECK(detail::log_gamma(x) == Approx(std::lgamma(x)).margin(1e-11));
}

TEST_CASE("I3D reads a lattice at any crowding, and counts the repeated rows") {
  const auto [dimension, side] =
      GENERATE(table<std::size_t, double>({{1, 40}, {2, 15}, {2, 500}, {3, 8}, {5, 12}}));
  CAPTURE(dimension, side);
  const cloud points = lattice(2500, dimension, side);
  const auto result = i3d(with_periodic_manhattan_distance(points, {side}));
  CHECK(result.value == Approx(detail::real(dimension)).epsilon(0.06));
  CHECK(result.interval->contains(result.value));
  CHECK(result.rows_used == 2500);
  CHECK(result.duplicates == 0);
  CHECK_FALSE(has_note(result, "duplicates-merged"));
  CHECK(i3d(points).value == i3d(with_manhattan_distance(points)).value);
}

TEST_CASE("I3D reads a full grid, whose sites hold one row each") {
  const cloud grid = changed(cloud(1728, 3), [](double, std::size_t i, std::size_t c) {
    return detail::real(i / std::array{1U, 12U, 144U}[c] % 12);
  });
  const auto result = i3d(with_periodic_manhattan_distance(grid, {12}));
  CHECK(result.value == Approx(3));
  CHECK(has_note(result, "distinct-sites"));
}

TEST_CASE("I3D reads sequences by the Hamming distance, or by a matrix of it") {
  // Two fronts, each of which runs along a half of the sequence: a lattice of dimension 2.
  const cloud fronts = lattice(700, 2, 150);
  const cloud sequences = changed(cloud(700, 300), [&](double, std::size_t i, std::size_t c) {
    return detail::real((c + (detail::real(c % 150) < fronts(i, c / 150) ? 1 : 0)) % 4);
  });
  const double value = i3d(with_hamming_distance(sequences)).value;
  CHECK(value == i3d(fronts).value);
  CHECK(value == Approx(2).margin(0.15));
  const auto steps = [&](std::size_t i, std::size_t j) {
    return std::abs(fronts(i, 0) - fronts(j, 0)) + std::abs(fronts(i, 1) - fronts(j, 1));
  };
  CHECK(i3d(from_distance_function(700, steps)).value == Approx(value));
}

TEST_CASE("BID counts independent bits, and the bits of words that repeat") {
  const cloud bits = lattice(1200, 80, 2);
  const auto result = bid(bits);
  CHECK(result.value == Approx(80).epsilon(0.02));
  CHECK(*result.statistic == Approx(0).margin(0.05));
  CHECK(result.notes.empty());
  const cloud spins = changed(bits, [](double x, auto...) { return 2 * x - 1; });
  CHECK(bid(with_hamming_distance(spins)).value == Approx(result.value));
  CHECK(bid(bits, {}, {.threads = 3, .instructions = instruction_set::portable}).value ==
        result.value);
  CHECK(bid(bits, {.max_rows = 300}).rows_used == 300);

  const auto few = bid(lattice(3000, 7, 2), {.high = 1});
  CHECK(few.value == Approx(7).epsilon(0.01));
  CHECK(few.rows_used == 3000);
}

TEST_CASE("BID's interval holds the number of independent bits") {
  int held = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed)
    held += bid(lattice(300, 50, 2, seed)).interval->contains(50) ? 1 : 0;
  CHECK(held >= 26);
}

TEST_CASE("the discrete methods are found by name, are not among all, and refuse other data") {
  const cloud smooth = sample_cube(200, 3);
  for (const method& each : discrete_methods()) {
    CHECK(&find_method(each.name) == &each);
    CHECK(std::ranges::count(make_plan({"all"}).calls, each.name, &method_call::name) == 0);
    CHECK_THROWS_AS(each.estimate(smooth, {}, {}), unsupported_input);
    CHECK_THROWS_AS(each.estimate(with_manhattan_distance(smooth), {}, {}), unsupported_input);
    CHECK_THROWS_WITH(each.estimate(cloud(100, 4), {}, {}), says("distinct points"));
  }
  CHECK_THROWS_WITH(i3d(with_chebyshev_distance(lattice(200, 3, 9))), says("diagonal steps"));
  CHECK_THROWS_WITH(bid(lattice(200, 30, 3)), says("more than two values"));
  CHECK_THROWS_AS(i3d(lattice(200, 3, 9), {.k = 10, .radius = 3}), option_error);
  CHECK_THROWS_AS(bid(lattice(200, 30, 2), {.low = 0.5, .high = 0.2}), option_error);
}

TEST_CASE("the discrete methods give a finite value or an error on small and skewed data") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    random_source random(seed);
    const std::size_t rows = 4 + random.below(120);
    const double share = random.log_uniform(0.01, 0.5);
    const cloud bits = changed(cloud(rows, 1 + random.below(70)),
                               [&](auto...) { return random.chance(share) ? 1 : 0; });
    for (const method& each : discrete_methods()) {
      CAPTURE(seed, each.name);
      const auto outcome = detail::attempt("", [&] { return each.estimate(bits, {}, {}); });
      CHECK((outcome.result ? outcome.result->value > 0 : outcome.error.size() > 10));
      if (outcome.result && outcome.result->interval)
        CHECK(std::isfinite(outcome.result->interval->high));
    }
  }
}

TEST_CASE("a group's repeated rows are its own") {
  const cloud first = lattice(800, 2, 15, 1);
  const cloud both = stacked(first, lattice(800, 2, 5, 2));
  std::vector<std::string> labels(800, "a");
  labels.resize(1600, "b");
  const auto outcomes =
      run_plan({.name = "", .points = both, .labels = labels}, make_plan({"i3d"}));
  CHECK(outcomes.at(0).get().value == i3d(first).value);
}
