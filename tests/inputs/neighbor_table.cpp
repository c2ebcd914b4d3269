#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/estimators/sricharan.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <graphdim/statistics/graph_statistic.hpp>

#include "oracle.hpp"

using namespace graphdim;

namespace {

struct found_elsewhere {
  matrix<double> distances;
  matrix<std::int64_t> indices;

  found_elsewhere(const matrix<double>& points, std::size_t rows, std::size_t k, bool self)
      : distances(rows, k), indices(rows, k) {
    const neighbor_graph graph = self ? knn_query(points, points, k) : knn_graph(points, k);
    for (std::size_t i = 0; i < rows; ++i) {
      std::ranges::copy(graph.distances(i), distances.row(i).begin());
      std::ranges::copy(graph.neighbors(i), indices.row(i).begin());
    }
  }
};

}  // namespace

TEST_CASE("a neighbour table gives the estimate of its points") {
  const auto points = sample_cube(400, GENERATE(1U, 4U), 1);
  const bool self = GENERATE(false, true);
  const bool squared = GENERATE(false, true);
  found_elsewhere table(points, 400, 8, self);
  if (squared)
    for (double& d : table.distances.values()) d *= d;
  const double expected = levina_bickel(points).value;
  for (const auto stated : {std::optional<bool>(), std::optional(self)}) {
    const neighbor_table_options options{.squared = squared, .self_column = stated};
    const dataset data = from_neighbor_table(table.distances, table.indices, options);
    CHECK(data.max_neighbors() == (self ? 7 : 8));
    CHECK(levina_bickel(data).value == Approx(expected));
    CHECK(measure(data, graph_statistic::reach()) == measure(points, graph_statistic::reach()));
    CHECK(levina_bickel(from_neighbor_distances(table.distances, options)).value ==
          Approx(expected));
  }
  CHECK_THROWS_WITH(from_neighbor_table(table.distances, table.indices,
                                        {.squared = squared, .self_column = !self}),
                    says("is stated"));
  CHECK(mean_reach(graph_from_indices(table.indices).nearest(4)) ==
        mean_reach(knn_graph(points, 4)));
}

TEST_CASE("a table for a sample of queries serves the methods that need distances alone") {
  const found_elsewhere table(sample_sphere(5000, 3, 1), 500, 11, true);
  CHECK_THROWS_WITH(from_neighbor_table(table.distances, table.indices, {}), says("a sample"));
  const dataset data = from_neighbor_table(table.distances, table.indices, {.sample = true});
  CHECK(levina_bickel(data, {.k = 10}).interval->contains(3));
  CHECK_THROWS_WITH(levina_bickel(data, {.k = 11}), says("this input has 10"));
  CHECK_THROWS_WITH(sricharan(data), says("not valid for a neighbour table") && says("lb, fsa"));
  CHECK_THROWS_WITH(measure(data, graph_statistic::reach()), says("cannot be measured"));
  CHECK_THROWS_WITH(with_time_window(data, 3), says("needs a new search"));
}

TEST_CASE("duplicates in a table are merged, even with the rounding of float squares") {
  const auto distinct = sample_cube(300, 3, 2);
  matrix<double> points(360, 3);
  for (std::size_t i = 0; i < 360; ++i)
    std::ranges::copy(distinct.row(i % 300), points.row(i).begin());
  found_elsewhere table(points, 360, 20, true);
  const double error = GENERATE(0.0, 1e-7, -1e-7);
  for (double& d : table.distances.values()) d = d * d + error;
  const auto result =
      levina_bickel(from_neighbor_table(table.distances, table.indices, {.squared = true}));
  CHECK(result.duplicates == 60);
  CHECK(result.value == Approx(levina_bickel(distinct).value).epsilon(1e-4));
}

TEST_CASE("rows that are mostly padding are left out") {
  found_elsewhere table(sample_cube(200, 2), 200, 10, false);
  std::ranges::fill(table.indices.row(7).subspan(2), -1);
  std::ranges::fill(table.distances.row(7).subspan(2), std::numeric_limits<float>::max());
  const dataset data = from_neighbor_table(table.distances, table.indices, {});
  CHECK(data.size() == 199);
  CHECK(data.max_neighbors() == 10);
  CHECK_FALSE(data.offers().neighbor_identities);
}

TEST_CASE("a malformed table is refused") {
  found_elsewhere table(sample_cube(50, 2), 50, 6, false);
  const auto refuses = [&](const char* words) {
    CHECK_THROWS_WITH(from_neighbor_table(table.distances, table.indices, {}), says(words));
  };
  CHECK_THROWS_WITH(from_neighbor_table(table.indices, table.distances, {}), says("swapped"));
  CHECK_THROWS_WITH(from_neighbor_table(table.distances, matrix<int>(50, 5), {}), says("50 x 5"));
  CHECK_THROWS_WITH(from_neighbor_distances(matrix<double>(), {}), says("no rows"));
  CHECK_THROWS_WITH(from_neighbor_distances(matrix<double>(9, 3), {}), says("its copies"));
  SECTION("falling") {
    std::ranges::reverse(table.distances.row(3));
    refuses("near to far");
  }
  SECTION("negative") {
    table.distances(3, 0) = -1;
    refuses("negative");
  }
  SECTION("not a number") {
    table.distances(3, 2) = std::nan("");
    refuses("row 3, column 2");
  }
  SECTION("counted from 1") {
    for (auto& index : table.indices.values()) ++index;
    refuses("count from 0");
  }
  SECTION("repeated") {
    table.indices(3, 1) = table.indices(3, 4);
    refuses("twice");
  }
}
