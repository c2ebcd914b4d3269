// The kernels' one body. It is included once for each instruction set, in a namespace that has
// defined the primitives: see kernels.hpp.

// clang-format off
#include <graphdim/graph/detail/kernels/measure.inl>
#include <graphdim/graph/detail/kernels/select.inl>
#include <graphdim/graph/detail/kernels/descend.inl>
#include <graphdim/graph/detail/kernels/walk.inl>
#include <graphdim/graph/detail/kernels/sieve.inl>
// clang-format on
