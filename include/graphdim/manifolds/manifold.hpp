#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/points/matrix.hpp>
#include <string>

namespace graphdim {

/// A distribution of known dimension.
struct manifold {
  std::string name;
  std::size_t dimension = 0;
  std::function<matrix<double>(std::size_t rows, std::uint64_t seed)> sample;
};

}  // namespace graphdim
