#include <graphdim/core/random.hpp>
#include <graphdim/detail/search/graphs.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/kernel_copies.hpp"

using namespace graphdim;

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
      const auto k = static_cast<std::size_t>(random.log_uniform(1, 39));
      const auto points = brute_force::awkward_points<TestType>(kind, rows, columns, seed);
      const auto queries = brute_force::awkward_points<TestType>(kind, 37, columns, ~seed);
      const point_block asking(queries.view());
      const auto tree = brute_force::tree(points);
      for (const auto type : {walk, sieve, sieve_on_axes}) {
        CAPTURE(kind, seed, copy, type, rows, columns, k);
        const auto index = support::make_searcher(type, point_block(points.view()), copy);
        const neighbor_graph graph = detail::search_graph(*index, {.k = k}, run);
        REQUIRE(brute_force::first_wrong_list(graph, points, points, 3) == rows);
        REQUIRE(brute_force::first_wrong_list(
                    detail::search_graph(*index, {.k = k, .queries = &asking}, run), points,
                    queries) == 37);
        // Lists of one leave most of the tree to the search for exits.
        REQUIRE(
            detail::sorted_tree(rows, detail::search_tree(*index, &graph, 1, run), run).edges() ==
            tree);
      }
    }
  }
}
