#include <algorithm>
#include <cmath>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;
using namespace clouds;

namespace {

void check_part(const dimension_part& part, int dimension, double share) {
  CHECK(part.dimension == dimension);
  CHECK(part.share == Approx(share).margin(0.04));
}

}  // namespace

TEST_CASE("a square with 30% of its rows on one edge is mixed") {
  const auto result = estimate(changed(
      sample_cube(3000, 2), [](double x, auto i, auto c) { return c == 1 && i < 900 ? 0 : x; }));
  CHECK(result.verdict == verdict_kind::mixed);
  CHECK(result.dimension == 2);
  CHECK(result.interval->low == 1);
  CHECK(result.interval->high == 2);
  REQUIRE(result.parts.size() == 2);
  check_part(result.parts[0], 2, 0.7);
  check_part(result.parts[1], 1, 0.3);
}

TEST_CASE("the interval spans the parts with a tenth of the rows, and the largest part answers") {
  const auto placed = [](const cloud& points, double where) {
    return changed(embedded(points, 20), [&](double x, auto, auto) { return x + where; });
  };
  const auto result =
      estimate(stacked(stacked(placed(sample_sphere(160, 1), 9), placed(sample_sphere(700, 2), -9)),
                       placed(sample_ball(1140, 4), 0)));
  REQUIRE(result.parts.size() == 3);
  check_part(result.parts[0], 4, 0.57);
  check_part(result.parts[1], 2, 0.35);
  check_part(result.parts[2], 1, 0.08);
  CHECK(result.dimension == 4);
  CHECK(result.mode == 4);
  CHECK(result.interval->low == 2);
}

TEST_CASE("clipping and imputing leave most rows their dimension") {
  random_source random(3);
  const auto normals = sample_gaussian(3000, 2);
  CHECK(estimate(changed(normals, [](double x, auto, auto) {
          return std::max(x + 1, 0.0);
        })).dimension == 2);
  CHECK(estimate(changed(normals, [&](double x, auto, auto) {
          return random.chance(0.2) ? 0 : x;
        })).dimension == 2);
}

TEST_CASE("pieces of one dimension and very different density are not mixed") {
  const auto tight =
      changed(sample_gaussian(800, 3, 1), [](double x, auto, auto) { return x / 50; });
  const auto result = estimate(stacked(tight, sample_cube(1200, 3)));
  CHECK(result.verdict == verdict_kind::single);
  CHECK(result.dimension == 3);
}

TEST_CASE("a cloud with new variation at every scale is unresolved, with a steady value") {
  const auto words = changed(sample_gaussian(1500, 150), [](double x, auto, std::size_t c) {
    return x / std::pow(detail::real(c + 1), 0.3);
  });
  random_source random(4);
  cloud texts(1200, 150);
  for (std::size_t i = 0; i < texts.rows(); ++i) {
    const auto length = static_cast<int>(random.log_uniform(5, 25));
    for (int word = 0; word < length; ++word) {
      const auto rank = static_cast<std::size_t>(random.log_uniform(1, 1500));
      for (std::size_t c = 0; c < texts.columns(); ++c) texts(i, c) += words(rank, c) / length;
    }
  }
  const auto result = estimate(texts);
  CHECK(result.verdict == verdict_kind::unresolved);
  CHECK(result.interval->contains(result.value));
  CHECK(estimate(texts, {}, {.seed = 1}).value == Approx(result.value).epsilon(0.01));
  CHECK(estimate(texts, {.max_rows = 960}).value == Approx(result.value).epsilon(0.1));
}
