#include <algorithm>
#include <graphdim/graphdim.hpp>
#include <string>
#include <vector>

#include "clouds.hpp"
#include "support/catch.hpp"

using namespace graphdim;

namespace {

dimension_estimate group_mle(const dataset& group, const run_options& run) {
  return mle(group, {}, run);
}

/// Interleaved: 600 rows of a solid, 297 of a plane and 3 strays.
struct labelled_cloud {
  matrix<double> points = sample_cube(900, 4);
  std::vector<std::string> labels;

  labelled_cloud() {
    for (std::size_t i = 0; i < 900; ++i) {
      labels.emplace_back(i % 3 != 0 ? "solid" : i < 9 ? "stray" : "plane");
      if (i % 3 == 0) points(i, 2) = points(i, 3) = 0;
    }
  }
};

}  // namespace

TEST_CASE("each group gets the estimate of its rows alone, or an error of its own") {
  const labelled_cloud cloud;
  const auto groups = estimate_groups(cloud.points, cloud.labels, group_mle);
  REQUIRE(groups.size() == 3);
  std::vector<std::span<const double>> plane;
  for (std::size_t i = 9; i < 900; i += 3) plane.push_back(cloud.points.row(i));
  CHECK(groups[0].name == "plane");
  CHECK(groups[0].result->value == Approx(mle(plane).value));
  CHECK(groups[0].result->points == 297);
  CHECK(groups[1].result->dimension == 4);
  CHECK(groups[2].rows == 3);
  CHECK_THAT(groups[2].error, says("at least 21 distinct points"));
}

TEST_CASE("groups by the default method, though columns are constant within one") {
  const labelled_cloud cloud;
  const auto groups = estimate_groups(cloud.points, cloud.labels, {.equal_size = true});
  CHECK(groups[0].result->dimension == 2);
  CHECK(groups[1].result->dimension == 4);
}

TEST_CASE("groups at equal size, which a tiny group does not set") {
  const labelled_cloud cloud;
  const auto equal = estimate_groups(cloud.points, cloud.labels, group_mle, {.equal_size = true});
  CHECK(equal[0].result->rows_used == 297);
  CHECK(equal[1].result->rows_used == 297);
  CHECK(equal[1].result->points == 600);
  CHECK_THAT(equal[2].error, says("common size of 297"));
  const auto given = estimate_groups(cloud.points, cloud.labels, group_mle, {.size = 400});
  CHECK_FALSE(given[0].result);
  CHECK(given[1].result->rows_used == 400);
}

TEST_CASE("a row that stands in two groups counts in both, and numbers sort as numbers") {
  const auto points = sample_cube(100, 2);
  std::vector<std::span<const double>> rows;
  std::vector<int> labels;
  for (std::size_t i = 0; i < 210; ++i) {
    rows.push_back(points.row(i % 100));
    labels.push_back(i < 100 ? 10 : 9);
  }
  const auto groups = estimate_groups(rows, labels, group_mle);
  CHECK(groups[0].name == "9");
  CHECK(groups[0].result->duplicates == 10);
  CHECK(field::notes(*groups[0].result, "duplicates-merged"));
  CHECK(groups[1].result->notes.empty());
  CHECK(groups[0].result->value == groups[1].result->value);
}

TEST_CASE("groups refuse labels that do not fit, and stop when cancelled") {
  const auto points = sample_cube(100, 2);
  CHECK_THROWS_WITH(estimate_groups(points, std::vector<int>(99), group_mle), says("99 labels"));
  CHECK_THROWS_WITH(estimate_groups(points, std::vector(100, std::nan("")), group_mle),
                    says("NaN"));
  const run_options stop{.on_progress = [](const progress&) { return false; }};
  CHECK_THROWS_AS(estimate_groups(dataset(points), std::vector<int>(100), group_mle, {}, stop),
                  cancelled);
}
