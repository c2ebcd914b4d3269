#include <graphdim/graph/dataset.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("a dataset merges identical rows and drops constant columns") {
  const std::vector<std::vector<double>> rows{
      {0, 7, 1}, {2, 7, 3}, {-0.0, 7, 1}, {5, 7, 1}, {2, 7, 3}};
  const dataset data(rows);
  CHECK(data.size() == 3);
  CHECK(data.origin().duplicates == 2);
  CHECK(*data.origin().first_copy == std::vector<point_index>{0, 1, 0, 3, 1});
  CHECK(data.origin().varying_columns == std::vector<std::size_t>{0, 2});
  for (std::size_t i = 0; i < data.size(); ++i)
    CHECK(data.coordinates()(i, 0) == rows[data.origin().row_of_point[i]][0]);
}

TEST_CASE("a dataset's order follows the geometry, not the rows or the unit") {
  const auto points = sample_cube(200, 3, 1);
  const double factor = GENERATE(3.0, 1e250, 1e-250);
  matrix<double> moved(200, 3);
  for (std::size_t i = 0; i < 200; ++i)
    for (std::size_t c = 0; c < 3; ++c) moved(199 - i, 2 - c) = (points(i, c) + 5) * factor;
  const dataset plain(points);
  const dataset other(moved);
  for (std::size_t i = 0; i < 200; ++i)
    REQUIRE(plain.origin().row_of_point[i] == 199 - other.origin().row_of_point[i]);
  CHECK(other.distance(0, 1) * other.origin().unit / factor == Approx(plain.distance(0, 1)));
}

TEST_CASE("a dataset searches again only for a larger k") {
  const dataset data(sample_cube(100, 2));
  const auto* stored = data.neighbors(8).neighbors(0).data();
  CHECK(data.neighbors(3).neighbors(0).data() == stored);
  CHECK(data.neighbors(3).k() == 3);
  CHECK(data.neighbors(9).k() == 9);
}

TEST_CASE("a capped dataset samples the distinct rows and still checks them all") {
  auto points = sample_cube(1000, 2);
  for (std::size_t i = 50; i < 1000; ++i) points(i, 0) = points(i, 1) = 0;
  CHECK(dataset(points, {}, 40).size() == 40);
  points(999, 1) = std::nan("");
  CHECK_THROWS_WITH(dataset(points, {}, 40), says("row 999, column 1"));
}
