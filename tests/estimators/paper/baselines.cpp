#include <graphdim/estimators/costa_hero.hpp>
#include <graphdim/estimators/farahmand.hpp>
#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/estimators/sricharan.hpp>
#include <graphdim/manifolds/paper.hpp>

#include "support/catch.hpp"
#include "support/real_data.hpp"

using namespace graphdim;

namespace {

using baseline = dimension_estimate (*)(const dataset&);
const std::array<baseline, 4> baselines{
    [](const dataset& data) { return levina_bickel(data); },
    [](const dataset& data) { return farahmand(data); },
    [](const dataset& data) { return costa_hero(data); },
    [](const dataset& data) { return sricharan(data); },
};

bool has_note(const dimension_estimate& result, const std::string& code) {
  return std::ranges::count(result.notes, code, &note::code) == 1;
}

}  // namespace

TEST_CASE("lb and fsa equal an independent implementation on real data", "[real-data]") {
  const auto faces = support::real_data("isomap_faces_32x32.npy");
  if (!faces) return;
  const auto normal = support::real_data("peer-values/dadapy/normal_1000x2.npy");
  CHECK(std::abs(levina_bickel(*faces).value - 3.781697) < 1e-6);
  CHECK(std::abs(farahmand(*faces).value - 4.821191) < 1e-6);
  CHECK(std::abs(levina_bickel(*normal).value - 2.027749) < 1e-6);
  CHECK(std::abs(farahmand(*normal).value - 1.738798) < 1e-6);
}

TEST_CASE("srh equals eq. 5 by brute force") {
  const dataset data(sample_sphere(103, 3, 1));
  double difference = 0;
  for (std::size_t i = 0; i < 20; ++i) {
    std::vector<double> r;
    for (std::size_t j = 20; j < 103; ++j) r.push_back(data.distance(i, j));
    std::sort(r.begin(), r.end());
    difference += (std::log(r[9]) - std::log(r[4])) / 20;
  }
  CHECK(sricharan(data).value == Approx((std::log(9) - std::log(4)) / difference));
}

TEST_CASE("cgh is right without replacement, and as low as printed with it") {
  const dataset data(paper_manifolds()[2].sample(1000, 1));
  CHECK(costa_hero(data).value == Approx(9).margin(1.2));
  CHECK(costa_hero(data, {.gamma = 2}).value == Approx(9).margin(1.2));
  CHECK(costa_hero(data, {.with_replacement = true}).value ==
        Approx(9 - std::sqrt(24.2)).margin(0.3));
}

TEST_CASE("the baselines' intervals hold their mean over fresh samples about 95% of the time") {
  const auto dimension = GENERATE(2U, 6U);
  constexpr std::size_t samples = 200;
  std::array<std::vector<dimension_estimate>, 4> results;
  for (std::uint64_t seed = 0; seed < samples; ++seed) {
    const dataset data(sample_sphere(400, dimension, seed));
    for (std::size_t b = 0; b < 4; ++b) results[b].push_back(baselines[b](data));
  }
  for (std::size_t b = 0; b < 4; ++b) {
    double mean = 0;
    for (const auto& result : results[b]) mean += result.value / samples;
    double held = 0;
    for (const auto& result : results[b]) held += result.interval->contains(mean);
    CAPTURE(dimension, b);
    CHECK(held / samples >= 0.9);
    CHECK(held / samples <= 0.995);
  }
}

TEST_CASE("ties that leave lb undefined are named, even when rounding blurs them") {
  const float step = GENERATE(1.0F, 0.1F);
  std::vector<std::array<float, 3>> grid;
  for (int i = 0; i < 1000; ++i) {
    const std::array<int, 3> cell{i / 100, i / 10 % 10, i % 10};
    grid.push_back({step * float(cell[0]), step * float(cell[1]), step * float(cell[2])});
  }
  CHECK_THROWS_WITH(levina_bickel(grid), says("tie"));
  CHECK(has_note(farahmand(grid, {.k = 4}), "capped"));
  CHECK(has_note(levina_bickel(grid, {.k = 18}), "exceeds-columns"));
}

TEST_CASE("a dimension that is high for the sample carries a note") {
  const dataset high(sample_cube(300, 40));
  const dataset low(sample_sphere(300, 2));
  for (const baseline method : baselines) {
    CHECK(has_note(method(high), "few-points"));
    CHECK_FALSE(has_note(method(low), "few-points"));
  }
}

TEST_CASE("the baselines refuse options and samples that they cannot use") {
  const auto points = sample_cube(40, 2);
  CHECK_THROWS_WITH(levina_bickel(points, {.k = 2}), says("at least 3"));
  CHECK_THROWS_WITH(levina_bickel(points, {.k = 40}), says("at least 41"));
  CHECK_THROWS_AS(levina_bickel(points, {.k = SIZE_MAX}), error);
  CHECK_THROWS_WITH(farahmand(points, {.k = 1}), says("at least 2"));
  CHECK_THROWS_WITH(farahmand(points, {.max_dimension = 0}), says("max_dimension"));
  CHECK_THROWS_WITH(sricharan(points, {.k1 = 10}), says("k1 < k2"));
  CHECK_THROWS_WITH(sricharan(points, {.fraction = 0.9}), says("36 and 4"));
  CHECK_THROWS_WITH(costa_hero(points, {.k = 10}), says("samples of at least 11"));
  CHECK_THROWS_WITH(costa_hero(points, {.gamma = 0}), says("gamma"));
  CHECK_THROWS_WITH(costa_hero(points, {.fractions = {1, 1}}), says("two different"));
  CHECK_THROWS_WITH(costa_hero(points, {.fractions = {0.5, 2}}), says("up to 1"));
  CHECK_THROWS_WITH(costa_hero(points, {.draws = 0}), says("1 draw"));
  for (const baseline method : baselines)
    for (const std::size_t rows : {0U, 1U, 2U})
      CHECK_THROWS_WITH(method(dataset(sample_cube(rows, 2))), says("distinct points"));
}
