#include <algorithm>
#include <array>
#include <cmath>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <limits>
#include <thread>
#include <vector>

#include "support/brute_force.hpp"
#include "support/catch.hpp"

using namespace graphdim;

namespace {

using plane_points = std::vector<std::array<double, 2>>;

std::vector<point_index> neighbors_of(const neighbor_graph& graph, std::size_t i) {
  return {graph.neighbors(i).begin(), graph.neighbors(i).end()};
}

}  // namespace

TEST_CASE("a distance neither overflows nor vanishes") {
  const int exponent = GENERATE(-1074, -1040, -600, -452, 0, 498, 600, 1020);
  const double unit = std::ldexp(1.0, exponent);
  const plane_points points{{0, 0}, {3 * unit, 4 * unit}};
  CHECK(brute_force::distance_between(points[0], points[1]) == 5 * unit);
  CHECK(knn_graph(points, 1).distances(1)[0] == 5 * unit);
  CHECK(minimum_spanning_tree(points).edges() == std::vector<edge>{{0, 1, 5 * unit}});
}

TEST_CASE("a distance that no double can hold is refused") {
  const run_options run{.search = GENERATE(search_path::automatic, search_path::general)};
  const plane_points points{{-1.7e308, 0}, {-1.6e308, 0}, {1.6e308, 0}, {1.7e308, 0}};
  CHECK(neighbors_of(knn_graph(points, 1, run), 2) == std::vector<point_index>{3});
  CHECK_THROWS_WITH(knn_graph(points, 2, run), says("scale the coordinates down"));
  CHECK_THROWS_WITH(minimum_spanning_tree(points, run), says("scale the coordinates down"));
}

TEST_CASE("no points, one point and two points") {
  const plane_points none;
  const plane_points one{{1, 2}};
  const plane_points two{{1, 2}, {1, 2}};
  CHECK(minimum_spanning_tree(none).edges().empty());
  CHECK(minimum_spanning_tree(one).edges().empty());
  CHECK(minimum_spanning_tree(two).edges() == std::vector<edge>{{0, 1, 0}});
  CHECK_THROWS_WITH(knn_graph(none, 1), says("only 0 points"));
  CHECK_THROWS_WITH(knn_graph(one, 1), says("only 0 points"));
  CHECK_THROWS_WITH(knn_graph(two, 2), says("only 1 points"));
  CHECK_THROWS_WITH(knn_graph(two, 0), says("k is 0"));
  CHECK(knn_graph(two, 1).neighbors(0)[0] == 1);
  CHECK(knn_query(one, two, 1).distances(1)[0] == 0);
  CHECK(knn_query(two, none, 1).size() == 0);
}

TEST_CASE("coordinates that are not finite, or do not match, are refused") {
  const plane_points good{{0, 0}, {1, 1}};
  const plane_points bad{{0, 0},
                         {1, GENERATE(std::nan(""), std::numeric_limits<double>::infinity())}};
  CHECK_THROWS_WITH(knn_graph(bad, 1), says("row 1, column 1"));
  CHECK_THROWS_WITH(knn_query(good, bad, 1), says("row 1, column 1"));
  CHECK_THROWS_WITH(minimum_spanning_tree(bad), says("row 1, column 1"));
  CHECK_THROWS_WITH(knn_query(good, matrix<double>(1, 3), 1), says("3 columns"));
}

TEST_CASE("a tree is not built from the graph of other points") {
  const plane_points points{{0, 0}, {1, 1}, {3, 3}};
  const plane_points two{{0, 0}, {1, 1}};
  CHECK_THROWS_WITH(spanning_tree_from_graph(points, knn_graph(two, 1)),
                    says("there are 3 points"));
  CHECK_THROWS_WITH(spanning_tree_from_graph(points, knn_query(points, points, 2)),
                    says("point 0 has the neighbour 0"));
}

TEST_CASE("the tree is right whatever graph of the same size is given") {
  auto points = brute_force::awkward_points<double>("cube", 300, 3, 1);
  const neighbor_graph exact = knn_graph(points, 6);
  neighbor_graph graph = exact;
  SECTION("without distances") {
    for (std::size_t i = 0; i < graph.size(); ++i) std::ranges::fill(graph.distances_to_fill(i), 0);
  }
  SECTION("approximate: true distances, but a nearest neighbour is missed") {
    graph = knn_graph(points, 6).nearest(5);
    for (std::size_t i = 0; i < graph.size(); ++i) {
      std::ranges::copy(exact.neighbors(i).subspan(1), graph.neighbors_to_fill(i).begin());
      std::ranges::copy(exact.distances(i).subspan(1), graph.distances_to_fill(i).begin());
    }
  }
  SECTION("of another cloud") { points = brute_force::awkward_points<double>("cube", 300, 3, 2); }
  SECTION("of the cloud before two rows were swapped") {
    std::ranges::swap_ranges(points.row(0), points.row(299));
  }
  SECTION("of the cloud before one point moved") { points(299, 2) += 0.5; }
  CHECK(spanning_tree_from_graph(points, graph).edges() == brute_force::tree(points));
}

TEST_CASE("the points' own graph saves the search for neighbours") {
  const auto points = brute_force::awkward_points<float>("cube", 301, 3, 1);
  neighbor_graph graph = knn_graph(points, 6).nearest(4);
  bool searched = false;
  const run_options run{.on_progress = [&](const progress& now) {
    searched |= now.stage == "neighbours";
    return true;
  }};
  spanning_tree_from_graph(points, graph, run);
  CHECK_FALSE(searched);
  graph.distances_to_fill(0);
  spanning_tree_from_graph(points, graph, run);
  CHECK(searched);
}

TEST_CASE("a graph too large for any memory says how much it needed") {
  CHECK_THROWS_AS(neighbor_graph(max_rows, max_rows), out_of_memory);
}

TEST_CASE("identical rows are each other's neighbours by index, never their own") {
  const matrix<float> points(30'000, 3);
  const neighbor_graph graph = knn_graph(points, 3);
  CHECK(neighbors_of(graph, 0) == std::vector<point_index>{1, 2, 3});
  CHECK(neighbors_of(graph, 2) == std::vector<point_index>{0, 1, 3});
  CHECK(neighbors_of(graph, 29'999) == std::vector<point_index>{0, 1, 2});
  CHECK(minimum_spanning_tree(points).edges().back() == edge{0, 29'999, 0});
}

TEST_CASE("far more columns than rows") {
  const auto points = brute_force::awkward_points<float>("cube", 6, GENERATE(5'000U, 70'000U), 1);
  CHECK(brute_force::first_wrong_list(knn_graph(points, 3), points, points) == 6);
  CHECK(minimum_spanning_tree(points).edges() == brute_force::tree(points));
}

TEST_CASE("a point that ties with all the others gets the lowest rows") {
  matrix<double> corners(700, 700);
  for (std::size_t i = 0; i < 700; ++i) corners(i, i) = 1;
  CHECK(neighbors_of(knn_graph(corners, 2), 1) == std::vector<point_index>{0, 2});

  matrix<double> ring(5000, 2);
  for (std::size_t i = 0; i < ring.rows(); ++i) {
    ring(i, 0) = std::cos(detail::real(i));
    ring(i, 1) = std::sin(detail::real(i));
  }
  const matrix<double> center(1, 2);
  CHECK(brute_force::first_wrong_list(knn_query(ring, center, 4), ring, center) == 1);
}

TEST_CASE("a search reports progress on the calling thread, and stops when told to") {
  const auto points = brute_force::awkward_points<float>("cube", 1200, GENERATE(3U, 90U), 1);
  const auto caller = std::this_thread::get_id();
  std::size_t calls = 0;
  std::size_t allowed = std::numeric_limits<std::size_t>::max();
  bool sound = true;
  run_options run{.threads = 1};
  run.on_progress = [&](const progress& now) {
    sound &= std::this_thread::get_id() == caller && now.fraction >= 0 && now.fraction <= 1;
    return ++calls <= allowed;
  };
  minimum_spanning_tree(points, run);
  const std::size_t all_calls = calls;
  for (allowed = 0; allowed < all_calls; allowed += 1 + all_calls / 12) {
    calls = 0;
    CHECK_THROWS_AS(minimum_spanning_tree(points, run), cancelled);
  }
  run.threads = 2;
  allowed = calls = 0;
  CHECK_THROWS_AS(knn_graph(points, 5, run), cancelled);
  CHECK(sound);
}
