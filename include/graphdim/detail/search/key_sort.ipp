#pragma once

#include <graphdim/detail/search/key_sort.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <limits>

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/search/key_sort.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

GRAPHDIM_INLINE key_sort chosen_key_sort(const run_options& run) {
  return GRAPHDIM_KERNEL(run, sort);
}

}  // namespace graphdim::detail
