#include <algorithm>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <string>

#include "support/brute_force.hpp"
#include "support/catch.hpp"

using namespace graphdim;

namespace {

/// Every way of running a search, in turn. A processor that lacks an instruction set uses the next.
run_options search_setting(std::size_t turn) {
  return {.threads = static_cast<int>(1 + turn / 4 % 2),
          .search = turn % 4 == 3 ? search_path::general : search_path::automatic,
          .instructions = static_cast<instruction_set>(turn % 4)};
}

template <class Scalar>
void check_search(const matrix<Scalar>& points, const matrix<Scalar>& queries, std::size_t k,
                  const std::vector<edge>& tree, const run_options& run) {
  const neighbor_graph graph = knn_graph(points, k, run);
  REQUIRE(brute_force::first_wrong_list(graph, points, points, 1 + points.rows() / 200) ==
          points.rows());
  REQUIRE(brute_force::first_wrong_list(knn_query(points, queries, k + 1, run), points, queries) ==
          queries.rows());
  REQUIRE(minimum_spanning_tree(points, run).edges() == tree);
  REQUIRE(spanning_tree_from_graph(points, graph, run).edges() == tree);
}

}  // namespace

TEMPLATE_TEST_CASE("graphs, queries and trees equal brute force", "", float, double) {
  std::uint64_t seed = sizeof(TestType) * 1000;
  for (const std::string_view kind : brute_force::kinds) {
    for (std::size_t turn = 0; turn < 8; ++turn) {
      random_source random(++seed);
      const auto rows = static_cast<std::size_t>(random.log_uniform(20, 500));
      const auto columns = static_cast<std::size_t>(random.log_uniform(1, 80));
      const auto k = static_cast<std::size_t>(random.log_uniform(1, detail::real(rows)));
      CAPTURE(kind, seed, turn, rows, columns, k);
      const auto points = brute_force::awkward_points<TestType>(kind, rows, columns, seed);
      const auto queries =
          brute_force::awkward_points<TestType>(turn % 3 == 0 ? "cube" : kind, 35, columns, ~seed);
      check_search(points, queries, k, brute_force::tree(points), search_setting(turn));
    }
  }
}

TEST_CASE("larger clouds give the brute-force answer in every setting") {
  const auto [kind, columns] = GENERATE(table<std::string, std::size_t>(
      {{"cube", 2}, {"tight clusters", 3}, {"heavy tails", 12}, {"sheet", 70}, {"clusters", 30}}));
  const auto points = brute_force::awkward_points<double>(kind, 2200, columns, 1);
  const auto queries = brute_force::awkward_points<double>(kind, 40, columns, 2);
  const auto tree = brute_force::tree(points);
  for (const std::size_t turn : {0U, 2U, 5U, 7U}) {
    CAPTURE(kind, turn);
    check_search(points, queries, 7, tree, search_setting(turn));
  }
}

TEST_CASE("work that is shared among threads gives one answer") {
  const std::string kind = GENERATE("cube", "clusters", "sorted");
  const auto points = brute_force::awkward_points<float>(kind, 40'000, 2, 3);
  CAPTURE(kind);
  const neighbor_graph graph = knn_graph(points, 3, {.threads = 3});
  REQUIRE(brute_force::first_wrong_list(graph, points, points, 997) == points.rows());
  const auto edges = minimum_spanning_tree(points, {.threads = 3}).edges();
  REQUIRE(std::is_sorted(edges.begin(), edges.end()));
  REQUIRE(edges == spanning_tree_from_graph(points, graph, {.threads = 1}).edges());
}

TEST_CASE("row products equal plain sums, bit for bit") {
  const auto a = brute_force::awkward_points<float>("cube", 401, 19, 1);
  const auto b = brute_force::awkward_points<float>("cube", 37, 19, 2);
  const matrix<float> products =
      detail::row_products(a.view(), b.view(), search_setting(GENERATE(0U, 1U, 6U)));
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < b.rows(); ++j) {
      float sum = 0;
      for (std::size_t c = 0; c < a.columns(); ++c)
        sum += static_cast<float>(detail::unfused(double{a(i, c)} * b(j, c)));
      wrong += sum != products(i, j) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}
