#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/points/matrix.hpp>
#include <string_view>

namespace graphdim {

/// A distribution of known dimension.
struct named_manifold {
  std::string_view name;
  int dimension = 0;
  matrix<double> (*sample)(std::size_t rows, std::uint64_t seed) = nullptr;
};

}  // namespace graphdim
