// The Euclidean kernels, compiled once for each instruction set: see simd/dispatch.hpp.

// clang-format off
#include <graphdim/detail/search/euclidean/measure.inl>
#include <graphdim/detail/search/walk/smallest_keys.inl>
#include <graphdim/detail/search/euclidean/descend.inl>
#include <graphdim/detail/search/walk/walk_filter.inl>
#include <graphdim/detail/search/sieve/sieve_filter.inl>
// clang-format on
