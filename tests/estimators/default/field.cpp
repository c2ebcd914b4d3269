// Data as people have it: counts, thick noise, mixed units, rounding, zeros, periods.

#include <algorithm>
#include <cmath>
#include <graphdim/inputs/periodic.hpp>
#include <numbers>
#include <numeric>
#include <vector>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

namespace {

/// Three factors, read at a depth that varies fourfold.
cloud reads_of_cells() {
  const cloud effects = embedded(sample_gaussian(900, 3), 200);
  random_source random(5);
  double depth = 1;
  return changed(effects, [&](double x, auto, std::size_t c) {
    if (c == 0) depth = random.log_uniform(0.5, 2);
    return poisson(random, depth * std::exp(std::tanh(x / 2) + detail::real(c % 5) / 2 - 1));
  });
}

}  // namespace

TEST_CASE("counts give one answer raw, log-normalised, sparse or prepared, whatever their depth") {
  const cloud reads = reads_of_cells();
  const auto raw = estimate(reads);
  CHECK(raw.dimension == 3);
  CHECK(raw.interval->high <= 4);
  CHECK(raw.columns == 200);
  CHECK(find_note(raw, "counts"));
  CHECK_FALSE(raw.scale);

  std::vector<double> totals;
  std::vector<std::size_t> offsets{0};
  std::vector<std::size_t> columns;
  std::vector<double> values;
  for (std::size_t i = 0; i < reads.rows(); ++i) {
    totals.push_back(std::accumulate(reads.row(i).begin(), reads.row(i).end(), 0.0));
    for (std::size_t c = 0; c < reads.columns(); ++c) {
      if (reads(i, c) == 0) continue;
      columns.push_back(c);
      values.push_back(reads(i, c));
    }
    offsets.push_back(values.size());
  }
  CHECK(estimate(csr_view(offsets, columns, values, reads.columns())).value == raw.value);
  const auto logs =
      changed(reads, [&](double x, auto i, auto) { return std::log1p(1e4 * x / totals[i]); });
  // Other numbers are sampled in another order.
  CHECK(estimate(logs).value == Approx(3).epsilon(0.03));
  CHECK(estimate(dataset(reads)).value == Approx(3).epsilon(0.03));
  CHECK_FALSE(find_note(estimate(reads, {.adapt = false}), "counts"));
}

TEST_CASE("spike counts of neurons that are tuned to one angle have one dimension") {
  random_source random(6);
  const auto angles = sample_cube(1200, 1);
  const auto spikes = changed(cloud(1200, 50), [&](double, auto i, std::size_t c) {
    const double offset = 2 * std::numbers::pi * (angles(i, 0) - detail::real(c) / 50);
    return poisson(random, 0.2 + 8 * std::exp(2 * (std::cos(offset) - 1)));
  });
  CHECK(estimate(spikes).dimension == 1);
}

TEST_CASE("a smooth image in whole numbers is not taken for counts") {
  const auto factors = sample_cube(400, 2);
  const auto bumps = changed(cloud(400, 64), [&](double, auto i, std::size_t c) {
    const double offset = (detail::real(c) - 25 - 14 * factors(i, 0)) / 7;
    return std::round((100 + 150 * factors(i, 1)) / std::pow(1 + offset * offset, 2.5));
  });
  const auto result = estimate(bumps);
  CHECK(result.dimension == 2);
  CHECK_FALSE(find_note(result, "counts"));
}

TEST_CASE("noise a fifth as wide as the signal is not counted, with or without adapting") {
  const auto points =
      changed(sample_gaussian(1500, 13), [](double x, auto, auto c) { return c < 3 ? x : x / 5; });
  for (const bool adapt : {true, false}) {
    const auto result = estimate(points, {.adapt = adapt});
    CHECK(result.dimension == 3);
    CHECK(result.noise.value() == Approx(0.2).epsilon(0.1));
  }
}

TEST_CASE("columns in mixed units are evened, and a note says so") {
  const auto bent = changed(embedded(sample_gaussian(1200, 5), 24),
                            [](double x, auto, auto) { return std::tanh(x / 3); });
  const auto table = changed(with_noise(bent, 0.03), [](double x, auto, std::size_t c) {
    return x * std::pow(1.7, detail::real(c));
  });
  const auto result = estimate(table);
  CHECK(result.dimension == 5);
  CHECK(find_note(result, "columns-evened"));
  CHECK_FALSE(find_note(estimate(table, {.adapt = false}), "columns-evened"));
}

TEST_CASE("a coarsely rounded column counts, unless the other columns determine it") {
  const auto normals = sample_gaussian(3000, 2);
  const auto rounded =
      changed(normals, [](double x, auto, auto c) { return c == 1 ? std::round(6 * x) / 6 : x; });
  const auto result = estimate(rounded);
  CHECK(result.dimension == 2);
  CHECK(find_note(result, "rounded-column").value().column == 1U);

  const auto labelled = changed(cloud(3000, 2), [&](double, std::size_t i, auto c) {
    return detail::real(i % 15) * (c == 0 ? 9 : 1) + (c == 0 ? normals(i, 0) : 0);
  });
  CHECK(estimate(labelled).dimension == 1);
}

TEST_CASE("the rings of a spinning scanner have an interval that holds the ground") {
  const auto angles = sample_cube(9000, 1);
  const auto rings = changed(cloud(9000, 2), [&](double, std::size_t i, auto c) {
    const double radius = 1 / std::tan(0.07 + 0.016 * detail::real(i % 24));
    const double angle = 2 * std::numbers::pi * angles(i, 0);
    return radius * (c == 0 ? std::cos(angle) : std::sin(angle));
  });
  const auto result = estimate(rings);
  CHECK(result.interval->high == 2);
  CHECK(find_note(result, "scan-lines"));
}

TEST_CASE("no answer is above the non-zeros of a row, or above the number of periodic columns") {
  random_source random(7);
  cloud sparse(500, 50);
  for (std::size_t i = 0; i < sparse.rows(); ++i)
    for (const point_index c : random.choose(5, 50)) sparse(i, c) = random.normal();
  const auto result = estimate(sparse);
  CHECK(result.dimension == 5);
  CHECK(find_note(result, "sparse-rows"));
  CHECK_FALSE(result.noise);

  const auto angles = estimate(with_periods(sample_cube(800, 20), std::vector{1.0}));
  CHECK(angles.dimension == 20);
  CHECK(angles.interval->high == 20);
  CHECK(angles.posterior.back().dimension == 20);
  CHECK_FALSE(angles.noise);
}

TEST_CASE("without adapting, a rotation and another row order change nothing") {
  const cloud reads = reads_of_cells();
  const auto turned = changed(reads, [&](double, std::size_t i, std::size_t c) {
    const auto row = reads.row(reads.rows() - 1 - i);
    return c % 2 == 0 ? 0.6 * row[c] - 0.8 * row[c + 1] : 0.8 * row[c - 1] + 0.6 * row[c];
  });
  CHECK(estimate(turned, {.adapt = false}).value ==
        Approx(estimate(reads, {.adapt = false}).value).epsilon(1e-3));
}
