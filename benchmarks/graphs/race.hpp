#pragma once

// What run.py passes to the C++ contestants, through ctypes.

#include <cstddef>
#include <cstdint>
#include <graphdim/points/views.hpp>

#define RACE_EXPORT extern "C" [[gnu::visibility("default")]]

struct race_job {
  const void* points;
  std::size_t rows, columns, scalar_bytes, k, threads;
  std::size_t setting;  ///< The contestant's own: an instruction set, or a leaf size.

  void with_points(const auto& function) const {
    if (scalar_bytes == sizeof(float))
      return function(graphdim::matrix_view(static_cast<const float*>(points), rows, columns));
    function(graphdim::matrix_view(static_cast<const double*>(points), rows, columns));
  }
};
