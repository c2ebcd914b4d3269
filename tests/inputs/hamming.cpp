#include <graphdim/inputs/detail/metric_space.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/plans/geometry.hpp>

#include "oracle.hpp"

using namespace graphdim;

TEST_CASE("the Hamming distance equals brute force, for any alphabet, width and instruction set") {
  const auto seed = GENERATE(range<std::uint64_t>(0, 12));
  const std::size_t symbols = std::array{2U, 4U, 21U, 1000U}[seed % 4];
  const std::size_t columns = std::array{9U, 64U, 150U}[seed % 3];
  CAPTURE(symbols, columns);
  random_source random(seed);
  matrix<double> points(seed == 0 ? 300 : 90, columns);
  for (double& x : points.values())
    x = random.chance(0.5) ? -0.0 : 0.5 * detail::real(random.below(symbols));
  const auto differences = [&](std::size_t i, std::size_t j) {
    double count = 0;
    for (std::size_t c = 0; c < columns; ++c) count += points(i, c) != points(j, c) ? 1 : 0;
    return count;
  };
  const run_options run{.threads = 1 + static_cast<int>(seed % 2),
                        .instructions = static_cast<instruction_set>(seed / 4)};
  oracle::check_space(with_geometry(points, {.metric = metric_kind::hamming}, run).prepare(run),
                      differences, run);
  oracle::check_space(
      detail::under_metric(detail::find_distinct_points(points, max_rows, run),
                           detail::column_metric::plain<detail::column_norm::hamming>(), ""),
      differences, run);
}

TEST_CASE("the Hamming distance has no unit and no period") {
  const std::vector<std::vector<double>> rows{{1e300, 0, 1}, {-1e300, 0, 2}};
  const dataset data = with_hamming_distance(rows);
  CHECK(data.distance(0, 1) * data.origin().unit == 2);
  CHECK_THROWS_AS(check_geometry({.metric = metric_kind::hamming, .period = {4}}), option_error);
}
