#include <graphdim/core/random.hpp>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/detail/search/graphs.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/kernel_copies.hpp"

using namespace graphdim;

namespace {

bool spans_many_orders(std::string_view kind) {
  return kind == "huge" || kind == "tiny" || kind == "denormal" || kind == "mixed scales" ||
         kind == "outlier";
}

}  // namespace

TEMPLATE_TEST_CASE("every searcher on every copy of the kernels equals brute force", "", float,
                   double) {
  using enum support::searcher_kind;
  const run_options run{.threads = 2};
  std::uint64_t seed = sizeof(TestType) * 100;
  for (const std::string_view kind : brute_force::kinds) {
    for (std::size_t copy = 0; copy < support::kernel_copies(); ++copy) {
      random_source random(++seed);
      const auto rows =
          static_cast<std::size_t>(random.log_uniform(40, seed % 8 == 0 ? 1200 : 300));
      const auto columns = static_cast<std::size_t>(random.log_uniform(1, 40));
      auto k = static_cast<std::size_t>(random.log_uniform(1, 39));
      if (seed % 5 == 0)
        k = std::min<std::size_t>(rows - 1, 35 + k);  // long lists are kept in another way
      const auto points = brute_force::awkward_points<TestType>(kind, rows, columns, seed);
      const auto queries = brute_force::awkward_points<TestType>(kind, 37, columns, ~seed);
      const point_block asking(queries.view());
      const auto tree = brute_force::tree(points);
      for (const auto type :
           {walk, sieve, sieve_on_axes, sieve_on_bytes, gram, gram_stored, gram_measured}) {
        CAPTURE(kind, seed, copy, type, rows, columns, k);
        const auto index = support::make_searcher(type, point_block(points.view()), copy);
        if (!index) {
          REQUIRE(spans_many_orders(kind));
          continue;
        }
        const neighbor_graph graph = detail::search_graph(*index, {.k = k}, run);
        REQUIRE(brute_force::first_wrong_list(graph, points, points, 3) == rows);
        if (type <= gram) {  // the others serve their own points only
          REQUIRE(brute_force::first_wrong_list(
                      detail::search_graph(*index, {.k = k, .queries = &asking}, run), points,
                      queries) == 37);
        }
        // Lists of one leave most of the tree to the search for exits.
        REQUIRE(
            detail::sorted_tree(rows, detail::search_tree(*index, &graph, 1, run), run).edges() ==
            tree);
      }
    }
  }
}

TEMPLATE_TEST_CASE("the Gram search is exact on long rows, many cells and any k", "", float,
                   double) {
  using enum support::searcher_kind;
  const auto [kind, rows, columns, k] =
      GENERATE(table<std::string_view, std::size_t, std::size_t, std::size_t>(
          {{"cube", 70, 4099, 5},
           {"cube", 33, 16'700, 3},  // several slabs

           {"lattice", 300, 900, 40},
           {"heavy tails", 130, 513, 129},
           {"tight clusters", 900, 40, 200},
           {"clusters", 1000, 17, 9},
           {"copies", 800, 9, 300}}));
  const auto points = brute_force::awkward_points<TestType>(kind, rows, columns, 5);
  auto queries = brute_force::awkward_points<TestType>(kind, 40, columns, 6);
  queries(3, 1) = TestType(1e30);  // too far out to be sketched
  const point_block asking(queries.view());
  const auto tree = brute_force::tree(points);
  const run_options run{.threads = 2};
  for (std::size_t copy = 0; copy < support::kernel_copies(); ++copy) {
    CAPTURE(kind, copy);
    const auto type = std::array{gram, gram_stored, gram_measured}[(copy + sizeof(TestType)) % 3];
    const auto index = support::make_searcher(type, point_block(points.view()), copy);
    const neighbor_graph graph = detail::search_graph(*index, {.k = k}, run);
    REQUIRE(brute_force::first_wrong_list(graph, points, points, 3) == rows);
    if (type == gram) {
      REQUIRE(brute_force::first_wrong_list(
                  detail::search_graph(*index, {.k = k, .queries = &asking}, run), points,
                  queries) == 40);
    }
    REQUIRE(detail::sorted_tree(rows, detail::search_tree(*index, &graph, 1, run), run).edges() ==
            tree);
  }
}

TEST_CASE("the table of distances has the bits of the distance function") {
  const std::size_t rows = GENERATE(1U, 37U, 64U);
  const auto points = brute_force::awkward_points<double>(GENERATE("copies", "huge"), rows, 261, 1);
  const matrix<double> table = detail::euclidean_table(point_block(points.view()), {.threads = 2});
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < rows; ++i)
    for (std::size_t j = 0; j < rows; ++j)
      wrong += table(i, j) != brute_force::distance_between(points.row(i), points.row(j)) ? 1 : 0;
  CHECK(wrong == 0);

  const std::vector<point_index> all = detail::first_indices(rows);
  matrix<double> by_rows(rows, rows);
  detail::euclidean_distances(point_block(points.view()), all, all, by_rows.data(), {});
  CHECK(std::ranges::equal(by_rows.values(), table.values()));
}

TEST_CASE("the Gram search takes rows up to 2^58 times as far out as the rest") {
  auto points = brute_force::awkward_points<double>("cube", 300, 20, 1);
  for (std::size_t i = 0; i < 6; ++i) points(50 * i + 7, i / 2) = i % 2 == 0 ? 0x1p58 : -0x1p57;
  const auto index =
      support::make_searcher(support::searcher_kind::gram, point_block(points.view()), 2);
  REQUIRE(index);
  const neighbor_graph graph = detail::search_graph(*index, {.k = GENERATE(1U, 299U)}, {});
  CHECK(brute_force::first_wrong_list(graph, points, points, 1) == 300);
}
