#pragma once

#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/row_hash.hpp>
#include <utility>

#define GRAPHDIM_KERNEL_FILE "graphdim/points/row_kernels.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>
