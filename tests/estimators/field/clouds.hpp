#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graphdim.hpp>
#include <string_view>

namespace field {

using graphdim::matrix;

/// The points in `columns` columns, with normal noise in each.
inline matrix<double> padded(const matrix<double>& points, std::size_t columns, double noise) {
  matrix<double> wide = graphdim::sample_gaussian(points.rows(), columns, 99);
  for (std::size_t i = 0; i < wide.rows(); ++i) {
    for (std::size_t c = 0; c < columns; ++c)
      wide(i, c) = noise * wide(i, c) + (c < points.columns() ? points(i, c) : 0);
  }
  return wide;
}

inline matrix<double> square_grid(std::size_t side) {
  matrix<double> grid(side * side, 2);
  for (std::size_t y = 0; y < side; ++y) {
    for (std::size_t x = 0; x < side; ++x) {
      grid(y * side + x, 0) = static_cast<double>(x);
      grid(y * side + x, 1) = static_cast<double>(y);
    }
  }
  return grid;
}

bool notes(const auto& result, std::string_view code) {
  return std::ranges::count(result.notes, code, &graphdim::note::code) == 1;
}

}  // namespace field
