#include <algorithm>
#include <cmath>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <string>
#include <thread>
#include <type_traits>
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

TEST_CASE("writing to a copy of a graph leaves the dataset's own alone") {
  const dataset data(sample_cube(100, 2));
  const double nearest = data.neighbors(8).distances(4)[0];
  const point_index second = data.neighbors(8).neighbors(4)[1];
  neighbor_graph copy = data.neighbors(GENERATE(3U, 8U));
  copy.distances_to_fill(4)[0] = -1;
  CHECK(copy.neighbors(4)[1] == second);
  copy.neighbors_to_fill(4)[1] = 4;
  CHECK(copy.distances(4)[0] == -1);
  CHECK(data.neighbors(8).distances(4)[0] == nearest);
  CHECK(data.neighbors(8).neighbors(4)[1] == second);
}

TEST_CASE("a graph's buffers can be wrapped, and outlive their dataset") {
  const neighbor_graph graph = [] {
    const dataset data(sample_cube(100, 2));
    data.neighbors(8);
    return data.neighbors(3);
  }();
  REQUIRE(graph.row_stride() == 8);
  const neighbor_graph expected = dataset(sample_cube(100, 2)).neighbors(3);
  CHECK(graph.neighbor_data()[99 * 8 + 2] == expected.neighbors(99)[2]);
  CHECK(graph.distance_data()[99 * 8 + 2] == expected.distances(99)[2]);
}

TEST_CASE("a progress callback may use the dataset, or wait for a thread that does") {
  const dataset data(sample_cube(100, 2));
  std::size_t seen = 0;
  const run_options run{.on_progress = [&](const progress&) {
    std::thread([&] { seen += data.neighbors(1).k(); }).join();
    return data.neighbors(2).k() == 2;
  }};
  CHECK(data.neighbors(5, run).k() == 5);
  CHECK(data.tree(run).edges().size() == 99);
  CHECK(seen > 1);
}

TEST_CASE("threads that share a dataset get one tree") {
  const dataset data(sample_cube(3000, 2));
  const spanning_tree* other = nullptr;
  std::thread worker([&] { other = &data.tree(); });
  const spanning_tree& own = data.tree();
  worker.join();
  CHECK(&own == other);
}

TEST_CASE("a dataset refuses an index past its points, and a k that cannot be") {
  const dataset data(sample_cube(10, 2));
  const std::vector<point_index> good{0, 1};
  const std::vector<point_index> bad{0, 10};
  CHECK_THROWS_WITH(data.subset(bad), says("no point 10"));
  CHECK_THROWS_WITH(data.query(bad, good, 1), says("no point 10"));
  CHECK_THROWS_WITH(data.query(good, bad, 1), says("no point 10"));
  CHECK_THROWS_AS(data.neighbors(0), option_error);
  CHECK_THROWS_AS(data.neighbors(10), data_error);
}

TEST_CASE("a data source takes only points or a dataset, and shows the rows as given") {
  STATIC_REQUIRE_FALSE(std::is_convertible_v<int, data_source>);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<std::string, data_source>);
  STATIC_REQUIRE_FALSE(std::is_convertible_v<run_options, data_source>);
  STATIC_REQUIRE(std::is_convertible_v<point_source, data_source>);
  const std::vector<std::vector<double>> rows{{3}, {1}, {3}};
  const data_source source(rows);
  REQUIRE(source.points() != nullptr);
  CHECK(source.points()->block({})(2, 0) == 3);
  CHECK(data_source(dataset(rows)).points() == nullptr);
}

TEST_CASE("a subset that inherits neighbours has the graphs of one that searches") {
  matrix<double> points = sample_cube(600, 3, 1);
  if (GENERATE(false, true))
    for (double& x : points.values()) x = std::round(40 * x);
  const dataset searched(points);
  searched.neighbors(60);
  std::vector<point_index> members = random_source(2).choose(GENERATE(150U, 400U), searched.size());
  if (GENERATE(false, true)) members.push_back(members[0]);
  const dataset heir = searched.subset(members);
  const dataset fresh = dataset(points).subset(members);
  const neighbor_graph ours = heir.neighbors(5);
  const neighbor_graph expected = fresh.neighbors(5);
  for (std::size_t i = 0; i < members.size(); ++i) {
    REQUIRE(std::ranges::equal(ours.neighbors(i), expected.neighbors(i)));
    REQUIRE(std::ranges::equal(ours.distances(i), expected.distances(i)));
  }
  CHECK(std::ranges::equal(heir.tree().edges(), fresh.tree().edges(), {}, &edge::to, &edge::to));
}

TEST_CASE("a subset of a dataset with long lists needs no search") {
  const dataset data(sample_cube(6000, 2, 1));
  data.neighbors(20);
  const run_options stop{.on_progress = [](const progress& /*state*/) { return false; }};
  const std::vector<point_index> members = random_source(2).choose(5000, data.size());
  const neighbor_graph inherited = data.subset(members, {.threads = 2}).neighbors(5, stop);
  const neighbor_graph expected = data.query(members, members, 6);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < members.size(); ++i)
    wrong += std::ranges::equal(inherited.neighbors(i), expected.neighbors(i).subspan(1)) ? 0U : 1U;
  CHECK(wrong == 0);
}
