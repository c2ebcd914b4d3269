#include "support/kernel_copies.hpp"

#include <bit>
#include <graphdim/detail/search/euclidean/bit_list.hpp>
#include <graphdim/detail/search/gram/gram_searcher.hpp>
#include <graphdim/detail/search/sieve/sieve_searcher.hpp>
#include <graphdim/detail/search/walk/walk_searcher.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <utility>
#include <vector>

// clang-format off
#define GRAPHDIM_NO_VECTORS
namespace graphdim::detail::plain {
#include <graphdim/detail/simd/portable.inl>
#include <graphdim/detail/simd/vectors.inl>
#include <graphdim/detail/search/key_sort.inl>
#include <graphdim/detail/search/euclidean/kernels.inl>
}

#if defined(GRAPHDIM_X86_KERNELS) && __has_include(<simde/x86/avx512/dpwssd.h>)
#define EMULATES_AVX512
#include "support/emulated_avx512.hpp"
#endif
// clang-format on

namespace support {
namespace {

using namespace graphdim;

std::vector<detail::kernel_set> every_kernel_set() {
  using namespace detail;
  return {
      search_kernels({.instructions = instruction_set::portable}),
      search_kernels({.instructions = instruction_set::avx2}),
      search_kernels({}),
      plain::all_kernels,
#ifdef EMULATES_AVX512
      emulated::all_kernels,
#endif
  };
}

}  // namespace

std::size_t kernel_copies() { return every_kernel_set().size(); }

std::unique_ptr<detail::searcher> make_searcher(searcher_kind kind, const point_block& points,
                                                std::size_t copy) {
  using namespace detail;
  const kernel_set kernels = every_kernel_set().at(copy);
  if (kind == searcher_kind::walk)
    return std::make_unique<walk_searcher>(points, kernels, run_options());
  if (kind >= searcher_kind::gram) {
    gram_matrix keys(points, kernels, {});
    if (!keys.is_usable()) return nullptr;
    const key_source source = kind == searcher_kind::gram          ? key_source::fresh
                              : kind == searcher_kind::gram_stored ? key_source::stored
                                                                   : key_source::measured;
    return std::make_unique<gram_searcher>(std::move(keys), source, kernels, run_options());
  }
  sieve_plan plan{sieve_frame(points)};
  if (kind == searcher_kind::sieve_on_bytes) plan.byte_step = 60;  // cuts some coordinates short
  if (kind == searcher_kind::sieve_on_axes) {
    const matrix<float> sample = plan.frame.place(points, first_indices(20));
    plan.axes = principal_axes(sample.view(), std::min<std::size_t>(points.columns(), 5), {});
  }
  return std::make_unique<sieve_searcher>(points, std::move(plan), kernels, run_options());
}

}  // namespace support
