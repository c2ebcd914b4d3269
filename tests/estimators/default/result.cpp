#include <graphdim/manifolds/catalog.hpp>
#include <numeric>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

TEST_CASE("the result holds a posterior, a scale and the linear ranks") {
  const auto result = estimate(embedded(sample_sphere(800, 2), 9));
  double total = 0;
  for (const auto& entry : result.posterior) total += entry.probability;
  CHECK(total == Approx(1));
  CHECK(result.mode == 2);
  CHECK(result.verdict == verdict_kind::single);
  CHECK(result.parts.empty());
  CHECK(result.interval->contains(result.value));
  CHECK(result.linear_rank->at_99 == 3);
  CHECK(result.notes.empty());

  const auto unit = sample_sphere(800, 2);
  const auto larger = changed(unit, [](double x, auto, auto) { return 1e200 * x; });
  CHECK(estimate(unit).scale.value() < 1);
  CHECK(estimate(larger).scale.value() == Approx(1e200 * estimate(unit).scale.value()));
}

TEST_CASE("a large sample is cut to max_rows, and the result says so") {
  const auto result = estimate(sample_cube(5000, 3), {.max_rows = 400});
  CHECK(result.points == 5000);
  CHECK(result.rows_used == 400);
  CHECK(result.dimension == 3);
  CHECK_THROWS_WITH(estimate(sample_cube(100, 3), {.max_rows = 10}), says("max_rows is 10"));
  CHECK_THROWS_WITH(estimate(sample_cube(29, 3)), says("at least 30 distinct points"));
}

TEST_CASE("a column that counts rows or drowns the rest is named") {
  const auto base = sample_gaussian(900, 5);
  const auto counted = estimate(changed(base, [](double x, std::size_t i, std::size_t c) {
    return c == 0 ? 7 : c == 2 ? detail::real(i + 1) : x;
  }));
  CHECK(find_note(counted, "row-counter").value().column == 2U);
  const auto drowned =
      estimate(changed(base, [](double x, auto, auto c) { return c == 3 ? 500 * x : x; }));
  CHECK(find_note(drowned, "dominant-column").value().column == 3U);
}

TEST_CASE("an answer that changes with sample size is noted") {
  const auto result = estimate(find_manifold("M13b_Spiral").sample(1400, 3));
  CHECK(result.dimension == 1);
  CHECK(find_note(result, "changes-with-sample-size"));
}

TEST_CASE("points unlike the calibration are said to be so") {
  // Two rays of exponentially spaced points beside a solid.
  const auto odd = changed(sample_cube(400, 6), [](double x, std::size_t i, std::size_t c) {
    return i % 4 == 0 ? x : c == i % 4 ? std::pow(0.97, detail::real(i)) : 0;
  });
  const auto result = estimate(odd);
  CHECK(find_note(result, "unfamiliar-data"));
  CHECK(result.interval->high > result.interval->low);
}

TEST_CASE("the reach is measured under the caller's options, and so with its thread count") {
  bool has_reach = false;
  const auto watch = [&](const progress& state) {
    has_reach = has_reach || state.stage == "reach";
    return true;
  };
  estimate(sample_sphere(100, 2), {}, {.threads = 1, .on_progress = watch});
  CHECK(has_reach);
}
