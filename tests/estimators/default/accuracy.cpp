#include <graphdim/manifolds/paper.hpp>
#include <graphdim/manifolds/standard.hpp>

#include "clouds.hpp"
#include "support/catch.hpp"
#include "support/real_data.hpp"

using namespace graphdim;
using namespace clouds;

TEST_CASE("the default method errs by at most 1.8% on the standard manifolds") {
  double percent = 0;
  int held = 0;
  for (const auto& shape : standard_manifolds()) {
    const auto result = estimate(shape.sample(2500, 1));
    const auto truth = static_cast<double>(shape.dimension);
    percent += 100 * std::abs(result.value - truth) / truth / 24;
    held += result.interval->contains(truth) ? 1 : 0;
  }
  CHECK(percent <= 1.8);
  CHECK(held >= 23);
}

TEST_CASE("the default method is right on the paper's manifolds") {
  for (const auto& shape : paper_manifolds()) {
    INFO(shape.name);
    CHECK(estimate(shape.sample(1000, 2)).dimension == static_cast<int>(shape.dimension));
  }
}

TEST_CASE("the default method is right on real data", "[real-data]") {
  const auto [file, truth] = GENERATE(table<const char*, int>({{"stanford_bunny.npy", 2},
                                                               {"cyclooctane.npy", 2},
                                                               {"isomap_faces_32x32.npy", 3},
                                                               {"teapot.npy", 1},
                                                               {"oil_flow.npy", 2}}));
  const auto points = support::real_data(file);
  if (!points) return;
  CAPTURE(file);
  CHECK(estimate(*points).dimension == truth);
}

TEST_CASE("the interval on COIL-20 holds 1", "[real-data]") {
  const auto points = support::real_data("coil20_32x32.npy");
  if (!points) return;
  CHECK(estimate(*points).interval->contains(1));
}

TEST_CASE("noise is seen through and measured") {
  const auto result = estimate(with_noise(embedded(sample_sphere(1500, 3), 40), 0.1));
  CHECK(result.dimension == 3);
  CHECK(result.noise.value() == Approx(0.1).epsilon(0.1));

  const auto ring = estimate(with_noise(sample_sphere(1000, 1), 0.03));
  CHECK(ring.dimension == 1);
  CHECK(ring.noise.value() == Approx(0.03).epsilon(0.3));
  CHECK_FALSE(estimate(sample_sphere(1000, 1)).noise);
}

TEST_CASE("noise that differs between columns, or grows with the signal, is seen through") {
  const auto sphere = embedded(sample_sphere(2000, 4), 40);
  random_source random(2);
  const auto levels = sample_gaussian(1, 40, 3);
  CHECK(estimate(changed(sphere, [&](double x, auto, auto c) {
          return x + 0.05 * std::exp(0.7 * levels(0, c)) * random.normal();
        })).dimension == 4);
  CHECK(estimate(changed(sphere, [&](double x, auto, auto) {
          return x * (1 + 0.1 * random.normal());
        })).dimension == 4);
}

TEST_CASE("grids, rounding, clusters and uneven scales do not mislead") {
  const auto grid = changed(cloud(1728, 3), [](double, std::size_t i, std::size_t c) {
    return detail::real((c == 0 ? i : c == 1 ? i / 12 : i / 144) % 12);
  });
  CHECK(estimate(grid).dimension == 3);

  const auto rounded = changed(embedded(sample_sphere(1500, 4), 12),
                               [](double x, auto, auto) { return std::round(4 * x) / 4; });
  CHECK(estimate(rounded).dimension == 4);

  const auto centers = sample_gaussian(5, 10, 3);
  const auto clusters = changed(sample_gaussian(1500, 10), [&](double x, auto i, auto c) {
    return x + 10 * centers(i % 5, c);
  });
  CHECK(estimate(clusters).dimension == 10);

  const auto uneven = changed(sample_cube(1500, 7), [](double x, auto, std::size_t c) {
    return x * std::pow(0.4, detail::real(c));
  });
  CHECK(estimate(embedded(uneven, 20)).dimension == 7);
}

TEST_CASE("near-duplicates and far outliers are set aside and reported") {
  const auto base = embedded(sample_sphere(1500, 4), 15);
  const double jitter = GENERATE(1e-3, 1e-9);
  const std::size_t originals = GENERATE(700U, 150U);
  const auto copies = changed(base, [&](double, auto i, auto c) { return base(i % originals, c); });
  CAPTURE(jitter, originals);
  const auto twins = estimate(with_noise(copies, jitter));
  CHECK(twins.dimension == 4);
  CHECK(twins.rows_used == Approx(originals).epsilon(0.02));
  if (jitter == 1e-3) CHECK(find_note(twins, "near-duplicates"));

  const auto wild = estimate(changed(base, [](double x, std::size_t i, std::size_t c) {
    return i < 4 && c == i ? std::pow(1e3, detail::real(i + 1)) : x;
  }));
  CHECK(wild.dimension == 4);
  CHECK(wild.rows_used == 1496);
  CHECK(find_note(wild, "outliers"));
}

TEST_CASE("high dimensions are reached, and a small sample gives a wide interval") {
  CHECK(estimate(sample_gaussian(600, 200)).dimension == 200);
  // A nearly square random map makes some axes thin, as curvature would.
  const auto skewed = estimate(embedded(sample_gaussian(600, 200), 260));
  CHECK(skewed.value == Approx(200).epsilon(0.031));
  CHECK(skewed.interval->contains(200));
  const auto few = estimate(sample_gaussian(30, 120));
  CHECK(few.interval->contains(120));
  CHECK(few.interval->high - few.interval->low > 20);
  const auto beyond = estimate(sample_gaussian(200, 1000));
  CHECK(beyond.interval->contains(1000));
  CHECK(find_note(beyond, "beyond-calibration"));
}
