#include <cmath>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/corrint/close_pairs.hpp>
#include <graphdim/estimators/danco/reference.hpp>
#include <graphdim/graphdim.hpp>
#include <graphdim/statistics/patch_spectrum.hpp>
#include <vector>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("each of the field's methods finds the dimension of a sphere") {
  const std::size_t dimension = GENERATE(1U, 2U, 4U);
  CAPTURE(dimension);
  const dataset sphere(sample_sphere(1500, dimension, 3));
  const Approx about = Approx(detail::real(dimension)).epsilon(0.12);
  CHECK(mom(sphere).value == about);
  CHECK(twonn(sphere).value == about);
  CHECK(mle(sphere).value == about);
  CHECK(gride(sphere, {.n1 = 4}).value == about);
  CHECK(abide(sphere).value == about);
  CHECK(pca(sphere, {.k = 30, .threshold = 0.15}).value == about);
  CHECK(danco(sphere).value == about);
  CHECK(ess(sphere, {.k = 40}).value == about);
  CHECK(tle(sphere).value == about);
  CHECK(mind(sphere).value == about);
  CHECK(corrint(sphere).value == about);
  CHECK(ph(sphere, {.steps = 6}).value == about);
}

TEST_CASE("the linear methods find the flat space around the points") {
  const auto points = field::padded(sample_ball(600, 6, 1), 40, 0.01);
  for (const rank_rule rule :
       {rank_rule::fukunaga_olsen, rank_rule::variance, rank_rule::participation,
        rank_rule::max_gap, rank_rule::kaiser, rank_rule::broken_stick})
    CHECK(pca(points, {.rule = rule}).dimension == 6);
  CHECK(pca(points).linear_rank->at_90 == 6);
  CHECK(fishers(points).value == Approx(6).epsilon(0.1));
  CHECK(fishers(points, {.max_points = 200}).rows_used == 200);
  CHECK(field::notes(pca(sample_ball(600, 6), {.rule = rank_rule::broken_stick}),
                     "no-leading-component"));
}

TEST_CASE("the spectrum is the same from the rows' side and the columns'") {
  const auto narrow = sample_gaussian(40, 5, 2);
  const auto wide = field::padded(narrow, 90, 1e-9);
  const pca_options smooth{.rule = rank_rule::participation};
  CHECK(pca(wide, smooth).value == Approx(pca(narrow, smooth).value));
  CHECK(fishers(wide).value == Approx(fishers(narrow).value));
  // Centring leaves a last eigenvalue of 0, which is no gap in the data.
  CHECK(pca(field::padded(narrow, 90, 0.01), {.rule = rank_rule::max_gap}).dimension == 5);
}

TEST_CASE("a patch's spectrum is the same with and without the reduction to its rank") {
  const dataset data(sample_gaussian(60, GENERATE(1U, 3U, 12U, 30U), 5));
  const auto products = detail::patch_source(data).products(data.neighbors(24), 0, {});
  const auto full = detail::eigenvalues_of(products);
  auto reduced = detail::patch_spectrum(products, {});
  reduced.resize(full.size());
  for (std::size_t i = 0; i < full.size(); ++i) CHECK(reduced[i] == Approx(full[i]).margin(1e-10));
}

TEST_CASE("MiND has no cap at 10, and DANCo none where the Bessel function overflows") {
  CHECK(mind(sample_gaussian(1000, 30)).value > 18);
  CHECK(danco(sample_ball(300, 400)).value == Approx(400).epsilon(0.1));
  const auto capped = danco(sample_ball(300, 20), {.max_dimension = 8});
  CHECK(capped.value == 8);
  CHECK(field::notes(capped, "at-limit"));
}

TEST_CASE("DANCo's table is what simulation gives, between its entries too") {
  const auto [dimension, size] =
      GENERATE(table<std::size_t, std::size_t>({{2, 512}, {7, 300}, {27, 70}}));
  const auto simulated = detail::simulate_danco(dimension, size, 10, 8000, {.seed = 5});
  const double found =
      detail::closest_ball(simulated, detail::tabulated_reference(size), 10, 100, false);
  CHECK(found == Approx(detail::real(dimension)).epsilon(0.025));
}

TEST_CASE("DANCo simulates for another k, and reads a line and a noisy line") {
  CHECK(danco(field::padded(sample_ball(400, 7), 12, 1e-6), {.k = 6}).dimension == 7);
  CHECK(danco(field::padded(sample_cube(400, 1), 3, 1e-6)).dimension == 1);
  CHECK(danco(sample_cube(400, 1)).value == 1);
}

TEST_CASE("PH's slope gives the dimension at any power") {
  const dataset sphere(sample_sphere(2000, 3, 1));
  CHECK(ph(sphere, {.alpha = GENERATE(0.5, 2.0), .steps = 6}).value == Approx(3).epsilon(0.1));
}

TEST_CASE("close pairs are counted as by brute force, however crowded") {
  auto points = sample_gaussian(900, GENERATE(2U, 20U), 7);
  for (std::size_t i = 0; i < 350; ++i)
    for (double& x : points.row(i)) x *= 0.02;
  const auto hoods = detail::find_neighborhoods({"test"}, points, {10}, {});
  const std::array radii{hoods.mean_radius(3), hoods.mean_radius(10)};
  const auto counted = detail::count_close_pairs(hoods, radii, {}).counts;
  std::array expected{std::vector<double>(900), std::vector<double>(900)};
  for (std::size_t i = 0; i < 900; ++i) {
    for (std::size_t j = 0; j < 900; ++j)
      for (std::size_t ball = 0; ball < 2; ++ball)
        expected[ball][i] += i != j && hoods.data.distance(i, j) < radii[ball] ? 1 : 0;
  }
  CHECK(counted == expected);
  const auto sampled = detail::count_close_pairs(hoods, radii, {}, 20'000).counts;
  CHECK(detail::mean(sampled[1]) == Approx(detail::mean(expected[1])).epsilon(0.2));
}

TEST_CASE("a default k shrinks to a small sample, and a chosen one is refused") {
  const dataset few(sample_ball(40, 3));
  CHECK(field::notes(mom(few), "k-reduced"));
  CHECK(field::notes(abide(few), "k-reduced"));
  CHECK(field::notes(ess(few), "k-reduced"));
  CHECK(mom(few).value == mom(few, {.k = 39}).value);
  CHECK_THROWS_WITH(mom(few, {.k = 40}), says("at least 41 distinct points"));
  CHECK_THROWS_WITH(mom(few, {.k = 100}), says("at least 101"));
  CHECK_THROWS_WITH(abide(few, {.k = 100}), says("at least 101"));
  CHECK_THROWS_WITH(ess(few, parse_options<ess_options>({{"k", "100"}})), says("at least 101"));

  mom_options options;
  const std::size_t usual = options.k;
  CHECK(usual == 100);
  options.k = usual;
  CHECK_THROWS_AS(mom(few, options), data_error);
}

TEST_CASE("distance ratios say when the spacing is not random") {
  auto grid = field::square_grid(30);
  CHECK_THROWS_WITH(twonn(grid), says("distances tie"));
  CHECK(field::notes(mle(grid), "tied-distances"));
  CHECK(ess(grid, {.k = 20}).dimension == 2);
  CHECK(field::notes(tle(grid), "tied-distances"));
  CHECK(field::notes(levina_bickel(grid), "tied-distances"));
  CHECK(field::notes(farahmand(grid), "tied-distances"));
  CHECK(field::notes(costa_hero(grid), "tied-distances"));
  CHECK(field::notes(sricharan(grid), "tied-distances"));
  CHECK(field::notes(twonn(field::padded(grid, 20, 0.02)), "depends-on-scale"));
  CHECK(twonn(sample_cube(900, 2)).notes.empty());
}

TEST_CASE("a sum of lengths says when the gap between two clusters decides it") {
  auto points = sample_cube(800, 3);
  CHECK(ph(points).notes.empty());
  for (std::size_t i = 0; i < 400; ++i)
    for (double& x : points.row(i)) x += 100;
  CHECK(field::notes(ph(points), "long-edges"));
  CHECK(costa_hero(points).dimension == 3);
}

TEST_CASE("intervals hold the mean of fresh samples about 95 times in 100") {
  constexpr std::size_t samples = 120;
  std::vector<std::vector<dimension_estimate>> by_method(8);
  for (std::size_t seed = 0; seed < samples; ++seed) {
    const dataset data(sample_cube(200, 4, seed));
    const std::vector results{ess(data, {.k = 24}), mind(data),  mle(data), corrint(data),
                              twonn(data),          gride(data), tle(data), mom(data, {.k = 20})};
    for (std::size_t m = 0; m < results.size(); ++m) by_method[m].push_back(results[m]);
  }
  for (std::size_t m = 0; m < by_method.size(); ++m) {
    CAPTURE(m);
    double center = 0;
    for (const auto& result : by_method[m]) center += result.value / samples;
    double covered = 0;
    double variance = 0;
    double width = 0;
    for (const auto& result : by_method[m]) {
      covered += result.interval->contains(center) ? 1.0 / samples : 0;
      variance += std::pow(result.value - center, 2) / samples;
      width += (result.interval->high - result.interval->low) / samples;
    }
    CHECK(covered >= 0.89);
    CHECK(width < 2 * 3.92 * std::sqrt(variance));
  }
}
