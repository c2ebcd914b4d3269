#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>

#define GRAPHDIM_KERNEL_FILE "graphdim/statistics/patch_kernels.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>
