#pragma once

#include <bit>
#include <graphdim/detail/search/euclidean/bit_list.hpp>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/key_sort.ipp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/points/distance.hpp>
#include <utility>

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/search/euclidean/kernels.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

GRAPHDIM_INLINE kernel_set search_kernels(const run_options& run) {
  return GRAPHDIM_KERNEL(run, all_kernels);
}

}  // namespace graphdim::detail
