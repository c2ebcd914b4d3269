#include <numbers>

#include "samples.hpp"

using namespace samples;

TEST_CASE("ABIDE's neighbourhoods are small where the density changes") {
  // A dense square beside a sparse one.
  const cloud points = changed(sample_cube(3300, 2), [](double x, std::size_t i, std::size_t c) {
    return c == 0 && i >= 3000 ? x + 1 : x;
  });
  const auto found = abide_neighborhoods(stacked(points, points), {.alpha = 0.01});
  const neighbor_graph graph = knn_graph(points, 100);
  std::vector<double> at_border, inside;
  for (std::size_t i = 0; i < 3300; ++i) {
    const local_point& row = found.rows[i];
    REQUIRE(row.radius == graph.distances(i)[row.k - 1]);
    REQUIRE(row.interval.contains(row.value));
    REQUIRE(row.k == found.rows[i + 3300].k);
    if (points(i, 0) > 1 && points(i, 0) < 1.1) at_border.push_back(detail::real(row.k));
    if (std::abs(points(i, 0) - 0.5) < 0.2) inside.push_back(detail::real(row.k));
  }
  CHECK(2 * detail::mean(at_border) < detail::mean(inside));
  CHECK(found.median == Approx(2).margin(0.15));
}

TEST_CASE("L2N2 reads Gaussians of any size, and has the limit that its paper proves") {
  for (const auto& [rows, dimension] : {std::pair{700U, 2U}, {3000U, 7U}, {1500U, 18U}}) {
    const auto result = l2n2(sample_gaussian(rows, dimension, 12345));
    CHECK(result.value == Approx(dimension).epsilon(0.1));
  }
  const dataset torus = with_periods(sample_cube(20'000, 2), {1});
  CHECK(*l2n2(torus).statistic == Approx(std::numbers::ln2 + std::numbers::egamma).margin(0.03));
  CHECK(l2n2(torus, {.calibrated = false}).interval->contains(2));
}
