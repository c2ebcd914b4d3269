#include <graphdim/statistics/detail/noise_edge.hpp>
#include <limits>
#include <numeric>

#include "samples.hpp"

using namespace samples;

namespace {

constexpr spectrum_options rank_only{.coordinates = false};

int rank_of(const point_source& points) { return spectrum(points, rank_only).signal_rank; }

/// Reads at depths that differ by row, of genes whose means differ. `rate_of(effect)` is near 1.
cloud reads(const cloud& effects, double mean, double dispersion, const auto& rate_of) {
  random_source random(5);
  const cloud levels = sample_gaussian(2, effects.rows() + effects.columns(), 6);
  return changed(effects, [&](double effect, std::size_t i, std::size_t c) {
    const double rate = mean * std::exp(0.4 * levels(0, i) + 0.8 * levels(1, c)) * rate_of(effect);
    const double burst = dispersion > 0 ? dispersion * random.gamma(1 / dispersion) : 1;
    return clouds::poisson(random, rate * burst);
  });
}

cloud log_normalized(const cloud& counts) {
  std::vector<double> depths(counts.rows());
  for (std::size_t i = 0; i < depths.size(); ++i)
    depths[i] = std::accumulate(counts.row(i).begin(), counts.row(i).end(), 0.0);
  return changed(counts,
                 [&](double x, auto i, auto) { return std::log1p(1e4 * x / (depths[i] + 1)); });
}

cloud with_shuffled_columns(const cloud& points) {
  random_source random(7);
  std::vector<std::vector<point_index>> orders(points.columns());
  for (auto& order : orders) order = random.choose(points.rows(), points.rows());
  return changed(points, [&](double, auto i, auto c) { return points(orders[c][i], c); });
}

/// The correlation of two first columns.
double correlation(const cloud& a, const cloud& b) {
  std::vector<double> x(a.rows()), y(a.rows()), xy(a.rows());
  for (std::size_t i = 0; i < a.rows(); ++i) xy[i] = (x[i] = a(i, 0)) * (y[i] = b(i, 0));
  return (detail::mean(xy) - detail::mean(x) * detail::mean(y)) / detail::spread(x) /
         detail::spread(y);
}

}  // namespace

TEST_CASE("the signal's rank is found in even and uneven noise, of any shape") {
  const auto [rows, columns] =
      GENERATE(table<std::size_t, std::size_t>({{400, 60}, {130, 130}, {70, 400}, {600, 14}}));
  for (const std::size_t rank : {0U, 1U, 5U, 25U}) {
    for (const double unevenness : {1, 10}) {
      if (2 * rank > columns) continue;
      CAPTURE(rows, columns, rank, unevenness);
      const auto found = spectrum(noisy(low_rank(rows, columns, rank), 0.7, unevenness), rank_only);
      CHECK(found.signal_rank == static_cast<int>(rank));
      CHECK(found.evened == (unevenness > 1));
      CHECK(std::ranges::is_sorted(found.eigenvalues, std::greater()));
      CHECK(std::ranges::count_if(found.eigenvalues, [&](double x) {
              return x > found.noise_edge;
            }) == found.signal_rank);
    }
  }
}

TEST_CASE("an axis is counted soon after theory lets it leave the noise") {
  // At 600 by 150 an axis leaves the bulk when its variance is half that of the noise.
  const auto with_variance = [](double variance) {
    return noisy(changed(low_rank(600, 150, 1),
                         [&](double x, auto...) { return x * std::sqrt(variance / 150); }),
                 1);
  };
  CHECK(rank_of(with_variance(0.2)) == 0);
  CHECK(rank_of(with_variance(1.2)) == 1);
}

TEST_CASE("pure noise rarely has an axis, and its edge is Marchenko and Pastur's") {
  int false_alarms = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed)
    false_alarms += rank_of(noisy(cloud(120, 10 + seed), 1, seed % 2 == 0 ? 1 : 8, seed));
  CHECK(false_alarms <= 3);
  const auto found = spectrum(noisy(cloud(800, 200), 3));
  CHECK(found.noise_edge == Approx(9 * 2.25).epsilon(0.04));
  CHECK(has_note(found, "no-leading-component"));
  CHECK(found.coordinates.rows() == 800);
  CHECK(found.coordinates.columns() == 0);
  CHECK(detail::edge_growth(std::vector(50, 2.0), 800, 200) == Approx(1));
}

TEST_CASE("counts have the rank of their rates or of the logarithms, however they are stored") {
  const double dispersion = GENERATE(0.0, 0.3);
  CAPTURE(dispersion);
  const cloud effects = low_rank(400, 120, 4);
  const cloud added =
      reads(effects, 3, dispersion, [](double x) { return std::max(1 + x / 7, 0.0); });
  const cloud multiplied = reads(effects, 3, dispersion, [](double x) { return std::exp(x / 4); });
  for (const cloud& counts : {added, multiplied}) {
    const auto found = spectrum(counts);
    CHECK(found.signal_rank == 4);
    CHECK(has_note(found, "counts"));
    const auto normalized = spectrum(log_normalized(counts), rank_only);
    CHECK(normalized.signal_rank == 4);
    CHECK(rank_of(with_shuffled_columns(counts)) == 0);
    CHECK(rank_of(with_shuffled_columns(log_normalized(counts))) == 0);
  }
}

TEST_CASE("the depth of a row is no axis, also where most counts are 0") {
  for (const double mean : {0.05, 1.0, 12.0})
    CHECK(rank_of(reads(cloud(300, 200), mean, 0.5, [](double) { return 1; })) == 0);
}

TEST_CASE("few columns of sparse counts have no axis, though no scaling evens them") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const cloud means = sample_gaussian(1, 24, seed);
    const cloud effects =
        changed(cloud(2000, 24), [&](double, auto, auto c) { return means(0, c); });
    CHECK(rank_of(reads(effects, 0.05, 0.3, [](double x) { return std::exp(1.5 * x); })) <= 1);
  }
}

TEST_CASE("normalised counts are recovered where no row has a count of 1") {
  const cloud counts = reads(low_rank(150, 20, 2), 60, 0, [](double x) { return std::exp(x / 5); });
  const auto found = spectrum(log_normalized(counts), rank_only);
  CHECK(has_note(found, "counts"));
  CHECK(found.signal_rank == 2);
  const cloud rectified =
      changed(low_rank(150, 20, 9), [](double x, auto...) { return std::max(x, 0.0); });
  CHECK_FALSE(has_note(spectrum(rectified, rank_only), "counts"));
}

TEST_CASE("a sparse matrix gives what its dense form does, from a part if it is large") {
  const cloud counts =
      reads(low_rank(500, 300, 2), 0.5, 0, [](double x) { return std::exp(x / 3); });
  const point_source dense(counts);
  const auto sparse = point_source::from_sparse_rows(
      500, 300, true, [&](std::size_t row, sparse_row& out) { dense.read_non_zeros(row, out); });
  CHECK(spectrum(sparse, rank_only).eigenvalues == spectrum(counts, rank_only).eigenvalues);
  const auto part = spectrum(sparse, {.max_cells = 40'000});
  CHECK(part.signal_rank == 2);
  CHECK(part.rows_used * part.columns_used <= 40'000);
  CHECK(part.coordinates.rows() == 500);
  CHECK(has_note(part, "sampled"));
}

TEST_CASE("data without noise has its exact rank, in any units and precision") {
  const auto [rows, columns, rank] = GENERATE(
      table<std::size_t, std::size_t, int>({{200, 10, 8}, {40, 300, 12}, {200, 3, 2}, {50, 1, 1}}));
  const cloud points = low_rank(rows, columns, static_cast<std::size_t>(rank));
  CHECK(has_note(spectrum(points), "noise-free"));
  CHECK(rank_of(points) == rank);
  CHECK(rank_of(changed(points, [](double x, auto...) { return static_cast<float>(x); })) == rank);
  CHECK(rank_of(changed(points, [](double x, auto...) { return std::round(1e3 * x) / 1e3; })) ==
        rank);
  const auto in_units =
      spectrum(changed(points, [](double x, auto, auto c) { return x * std::pow(1e4, c % 4); }));
  CHECK(in_units.signal_rank == rank);
  CHECK(in_units.coordinates.columns() == static_cast<std::size_t>(rank));
}

TEST_CASE("wide columns of their own are axes in a short table with a floor") {
  const auto beside = [](double floor) {
    return changed(sample_gaussian(400, 13),
                   [&](double x, auto, auto c) { return c < 3 ? x : floor * x; });
  };
  CHECK(rank_of(beside(0.2)) == 3);
  CHECK(rank_of(beside(0)) == 3);
  CHECK(rank_of(beside(1)) == 0);
}

TEST_CASE("wild values, repeated rows and constant columns add no axis") {
  const cloud points = noisy(low_rank(300, 60, 4), 1);
  CHECK(rank_of(changed(points,
                        [](double x, auto i, auto c) { return i == 7 && c == 3 ? 1e6 : x; })) == 4);
  CHECK(rank_of(stacked(points, noisy(cloud(1, 60), 1000))) == 4);
  CHECK(rank_of(changed(points, [](double x, auto, auto c) { return c % 2 == 0 ? x : 5; })) == 4);
  const auto repeated = spectrum(stacked(points, points));
  CHECK(repeated.signal_rank == 4);
  CHECK(repeated.duplicates == 300);
  CHECK(repeated.coordinates(300, 1) == repeated.coordinates(0, 1));
}

TEST_CASE("the variances, the two soft ranks and the coordinates of a known cloud") {
  // The corners of a box with half sides 4, 2, 1 and 1, and six constant columns.
  const cloud box = changed(cloud(16, 10), [](double, std::size_t i, std::size_t c) {
    return c < 4 ? std::array{4.0, 2.0, 1.0, 1.0}[c] * ((i >> c & 1U) != 0 ? 1 : -1) : 0;
  });
  const auto found = spectrum(box);
  CHECK(found.signal_rank == 4);
  CHECK(found.variances[1] == Approx(4.0 * 16 / 15));
  CHECK(found.participation_ratio == Approx(22.0 * 22 / 274));
  CHECK(found.effective_rank == Approx(std::pow(2, 1.75)));  // the shares are 1/2, 1/4, 1/8, 1/8
  for (std::size_t i = 0; i < 16; ++i) CHECK(found.coordinates(i, 1) == Approx(box(i, 1)));
}

TEST_CASE("the coordinates follow the signal, and not the loudest columns") {
  const cloud truth = sample_gaussian(400, 1, 1);
  const cloud points = noisy(low_rank(400, 50, 1), 30, 100);
  CHECK(std::abs(correlation(spectrum(points).coordinates, truth)) > 0.97);
  CHECK(std::abs(correlation(spectrum(points, {.adapt = false}).coordinates, truth)) < 0.7);
  const cloud counts =
      reads(low_rank(400, 100, 1), 2, 0.1, [](double x) { return std::exp(x / 3); });
  CHECK(std::abs(correlation(spectrum(counts).coordinates, truth)) > 0.95);
}

TEST_CASE("a spectrum is the same at any thread count, instruction set and row order") {
  const cloud points = noisy(low_rank(500, 150, 6), 1, 10);
  const auto first = spectrum(points, {}, {.threads = 1});
  const auto second =
      spectrum(points, {}, {.threads = 3, .instructions = instruction_set::portable});
  CHECK(first.eigenvalues == second.eigenvalues);
  CHECK(std::ranges::equal(first.coordinates.values(), second.coordinates.values()));
  const auto reversed =
      spectrum(changed(points, [&](double, auto i, auto c) { return points(499 - i, c); }));
  CHECK(reversed.eigenvalues[5] == Approx(first.eigenvalues[5]));
  CHECK(reversed.coordinates(499, 2) == Approx(first.coordinates(0, 2)));
}

TEST_CASE("small and awkward matrices give a consistent spectrum or a clear error") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    random_source random(seed);
    const std::size_t rows = 1 + random.below(seed % 3 == 0 ? 8 : 50);
    const std::size_t columns = 1 + random.below(seed % 2 == 0 ? 6 : 40);
    const double rate = random.log_uniform(0.02, 5);
    const cloud points = changed(cloud(rows, columns), [&](auto...) {
      return seed % 5 < 3 ? clouds::poisson(random, rate) : std::pow(random.normal(), 1 + seed % 7);
    });
    CAPTURE(seed, rows, columns);
    try {
      const auto found = spectrum(points);
      CHECK(std::ranges::count_if(found.eigenvalues, [&](double x) {
              return x > found.noise_edge;
            }) == found.signal_rank);
      CHECK(found.eigenvalues.size() <= found.variances.size());
      CHECK(found.coordinates.rows() == rows);
      CHECK(std::isfinite(found.noise_edge + found.effective_rank + found.participation_ratio +
                          detail::squared_length(found.coordinates.values())));
    } catch (const data_error& failure) {
      CHECK_THAT(failure.what(), says("at least 4 distinct") || says("do not vary"));
    }
  }
}

TEST_CASE("spectrum refuses what it cannot use") {
  cloud points = sample_gaussian(100, 5);
  CHECK_THROWS_AS(spectrum(points, {.max_cells = 10}), option_error);
  CHECK_THROWS_WITH(spectrum(changed(points, [](double x, auto...) { return 1e200 * x; })),
                    says("rescale"));
  CHECK_THROWS_WITH(spectrum_of({"", points}, {.metric = metric_kind::cosine}),
                    says("does not take metric"));
  CHECK_THROWS_AS(spectrum(points, {}, {.on_progress = [](const progress&) { return false; }}),
                  cancelled);
  points(41, 3) = std::numeric_limits<double>::quiet_NaN();
  CHECK_THROWS_WITH(spectrum(points), says("row 41, column 3"));
}
