#pragma once

#include <array>
#include <graphdim/core/config.hpp>
#include <string_view>

namespace graphdim {

/// How one dimension a point becomes one dimension for the cloud.
enum class pooling { harmonic, mean, median };

constexpr std::array<std::string_view, 3> option_names(pooling /*value*/) {
  return {"harmonic", "mean", "median"};
}

}  // namespace graphdim
