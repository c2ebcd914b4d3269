#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/provenance.hpp>
#include <span>

namespace graphdim::detail {

/// Writes the direction of row i, rounded to `Scalar`. `out` may be `row` itself.
template <class Scalar, class Out>
void write_direction(std::span<const double> row, std::size_t i, std::span<Out> out) {
  double largest = 0;
  for (const double x : row) largest = std::max(largest, std::abs(x));
  require(largest > 0, "row ", i, " (counted from 0) is all zeros and has no direction; ",
          "remove it to use the cosine distance");
  const double unit = unit_for(largest);
  double square = 0;
  for (const double x : row) square += unfused((x / unit) * (x / unit));
  const double factor = 1 / std::sqrt(square);
  for (std::size_t c = 0; c < row.size(); ++c) out[c] = static_cast<Scalar>(row[c] / unit * factor);
}

}  // namespace graphdim::detail
