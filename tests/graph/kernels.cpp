// Runs each index on each copy of the kernels, whatever the library would choose for the data. Two
// copies exist only here: the one for compilers without vector types, and, where SIMDe is
// installed, the AVX-512 one with its intrinsics emulated.

#include <graphdim/detail/search/euclidean/choose_searcher.hpp>
#include <graphdim/detail/search/graphs.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "graph/clouds.hpp"
#include "support/catch.hpp"

// clang-format off
#define GRAPHDIM_NO_VECTORS
namespace graphdim::detail::plain {
#include <graphdim/detail/simd/portable.inl>
#include <graphdim/detail/simd/vectors.inl>
#include <graphdim/detail/search/euclidean/kernels.inl>
}

#if defined(GRAPHDIM_X86_KERNELS) && __has_include(<simde/x86/avx512/dpwssd.h>)
#define EMULATES_AVX512
#include "graph/emulated_avx512.hpp"
#endif
// clang-format on

using namespace graphdim;

namespace {

std::vector<detail::kernel_set> every_kernel_set() {
  using namespace detail;
  return {
      search_kernels({.instructions = instruction_set::portable}),
      search_kernels({.instructions = instruction_set::avx2}),
      search_kernels({}),
      {plain::lanes, plain::fanout, plain::measure, plain::measure_in_tree, plain::walk,
       plain::sieve},
#ifdef EMULATES_AVX512
      {emulated::lanes, emulated::fanout, emulated::measure, emulated::measure_in_tree,
       emulated::walk, emulated::sieve},
#endif
  };
}

/// 0 is the walk, 1 the sieve on all columns, and 2 the sieve on a few principal axes.
std::unique_ptr<detail::searcher> make_index(std::size_t type, const point_block& points,
                                             const detail::kernel_set& kernels) {
  using namespace detail;
  if (type == 0) return std::make_unique<walk_searcher>(points, kernels, run_options());
  sieve_plan plan{sieve_frame(points)};
  if (type == 2) {
    const matrix<float> sample = plan.frame.place(points, first_indices(20));
    plan.axes = principal_axes(sample.view(), std::min<std::size_t>(points.columns(), 5), {});
  }
  return std::make_unique<sieve_searcher>(points, std::move(plan), kernels, run_options());
}

}  // namespace

TEMPLATE_TEST_CASE("every index on every copy of the kernels equals brute force", "", float,
                   double) {
  const auto kernel_sets = every_kernel_set();
  const run_options run{.threads = 2};
  std::uint64_t seed = sizeof(TestType) * 100;
  for (const std::string_view kind : clouds::kinds) {
    for (const detail::kernel_set& kernels : kernel_sets) {
      random_source random(++seed);
      const auto rows =
          static_cast<std::size_t>(random.log_uniform(40, seed % 8 == 0 ? 1200 : 300));
      const auto columns = static_cast<std::size_t>(random.log_uniform(1, 40));
      const auto k = static_cast<std::size_t>(random.log_uniform(1, 39));
      const auto points = clouds::make<TestType>(kind, rows, columns, seed);
      const auto queries = clouds::make<TestType>(kind, 37, columns, ~seed);
      const point_block asking(queries.view());
      const auto tree = clouds::brute_force_tree(points);
      for (std::size_t type = 0; type < 3; ++type) {
        CAPTURE(kind, seed, kernels.lanes, type, rows, columns, k);
        const auto index = make_index(type, point_block(points.view()), kernels);
        const neighbor_graph graph = detail::search_graph(*index, {.k = k}, run);
        REQUIRE(clouds::first_wrong_list(graph, points, points, 3) == rows);
        REQUIRE(clouds::first_wrong_list(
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
