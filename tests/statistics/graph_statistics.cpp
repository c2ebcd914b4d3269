#include <algorithm>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/statistics/graph_statistic.hpp>
#include <set>

#include "support/catch.hpp"
#include "support/real_data.hpp"

using namespace graphdim;

namespace {

bool lists(const neighbor_graph& graph, std::size_t i, std::size_t j) {
  return std::ranges::count(graph.neighbors(i), j) > 0;
}

double reach_by_definition(const neighbor_graph& graph, std::size_t steps, bool both_ways) {
  double total = 0;
  for (std::size_t start = 0; start < graph.size(); ++start) {
    std::set<std::size_t> reached{start};
    for (std::size_t step = 0; step < steps; ++step) {
      for (const std::size_t from : std::set(reached))
        for (std::size_t to = 0; to < graph.size(); ++to)
          if (lists(graph, from, to) || (both_ways && lists(graph, to, from))) reached.insert(to);
    }
    total += detail::real(reached.size() - 1);
  }
  return total / detail::real(graph.size());
}

}  // namespace

TEST_CASE("reach and U equal their definitions") {
  const auto j = GENERATE(1U, 2U, 4U);
  const auto k = GENERATE(1U, 3U, 6U);
  const neighbor_graph graph = knn_graph(sample_cube(60, j + k, j), 6).nearest(k);
  CHECK(mean_reach(graph, j) == Approx(reach_by_definition(graph, j, true)));
  CHECK(mean_reach(graph, j, graph_direction::directed) ==
        Approx(reach_by_definition(graph, j, false)));

  double shared = 0;  // eq. 7
  for (std::size_t a = 0; a < 60; ++a)
    for (std::size_t b = 0; b < a; ++b)
      for (const point_index neighbor : graph.neighbors(a)) shared += lists(graph, b, neighbor);
  CHECK(mutual_neighbors(graph) == Approx(shared / 60));
}

TEST_CASE("reach ends with the component, and is the same on any number of threads") {
  const neighbor_graph graph = knn_graph(sample_cube(10'000, 2), 1);
  CHECK(mean_reach(graph, SIZE_MAX, graph_direction::undirected, {.threads = 1}) ==
        mean_reach(graph, 100, graph_direction::undirected, {.threads = 2}));
}

TEST_CASE("a path and a star have their known degrees") {
  CHECK(mean_squared_degree(minimum_spanning_tree(sample_cube(50, 1))) == Approx(4 - 6.0 / 50));
  const spanning_tree star(5, {{0, 1}, {0, 2}, {0, 3}, {0, 4}});
  CHECK(degree_distribution(star) == std::vector<std::size_t>{0, 4, 0, 0, 1});
  CHECK(mean_squared_degree(star) == 4);
}

TEST_CASE("a malformed graph or tree is refused") {
  neighbor_graph graph = knn_graph(sample_cube(10, 2), 2);
  CHECK_THROWS_WITH(mean_reach(graph, 0), says("j is 0"));
  graph.neighbors_to_fill(3)[1] = GENERATE(3U, 10U);
  CHECK_THROWS_WITH(mean_reach(graph), says("point 3"));
  CHECK_THROWS_WITH(mutual_neighbors(graph), says("point 3"));
  CHECK_THROWS_WITH(mutual_neighbors(neighbor_graph()), says("no points"));
  CHECK_THROWS_WITH(mean_squared_degree(spanning_tree()), says("one edge less"));
  CHECK_THROWS_WITH(mean_squared_degree(spanning_tree(2, {{0, 2}})), says("does not join"));
}

TEST_CASE("ties on a grid do not follow the order of the rows") {
  std::vector<std::array<int, 2>> grid;
  grid.reserve(2500);
  for (int i = 0; i < 2500; ++i) grid.push_back({i / 50, i % 50});
  const double in_order = measure(grid, graph_statistic::mutual_neighbors());
  std::ranges::reverse(grid);
  CHECK(measure(grid, graph_statistic::mutual_neighbors(), {.seed = 1}) ==
        Approx(in_order).margin(0.1));
  CHECK(in_order > 0.5);  // by index it would be 0.02
}

TEST_CASE("the statistics of real data equal those of an independent implementation",
          "[real-data]") {
  using row = std::pair<const char*, std::array<double, 5>>;
  const auto [name, expected] =
      GENERATE(row{"isomap_faces_32x32.npy", {14.206304, 10.0, 4.618911, 0.352436, 7.353868}},
               row{"peer-values/dadapy/normal_1000x2.npy", {12.188, 9.022, 4.398, 0.300, 7.239}});
  const auto points = support::real_data(name);
  if (!points) return;
  const dataset data(*points);
  const std::array statistics{graph_statistic::reach(),
                              graph_statistic::reach(2, 4, graph_direction::directed),
                              graph_statistic::mst_degree(), graph_statistic::mutual_neighbors(),
                              graph_statistic::mutual_neighbors(4)};
  for (std::size_t s = 0; s < statistics.size(); ++s)
    CHECK(std::abs(measure(data, statistics[s]) - expected[s]) < 1e-6);
}
