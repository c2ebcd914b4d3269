#pragma once

#include <array>
#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <vector>

namespace graphdim::cli {

/// The first `count` points on their two principal coordinates, in no particular unit. It needs
/// distances alone, so one picture serves every metric; for Euclidean ones it is PCA.
std::vector<std::array<double, 2>> project(const dataset& data, std::size_t count);

}  // namespace graphdim::cli
