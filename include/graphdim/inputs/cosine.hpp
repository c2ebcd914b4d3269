#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {
namespace detail {

template <class Scalar>
matrix<Scalar> normalise_rows(const point_source& source, const run_options& run) {
  matrix<Scalar> directions(source.rows(), source.columns());
  read_rows(source, source.rows(), run, std::identity(), [&](std::size_t i, auto row) {
    double largest = 0;
    for (const double x : row) largest = std::max(largest, std::abs(x));
    require(largest > 0, "row ", i, " (counted from 0) is all zeros and has no direction; ",
            "remove it to use the cosine distance");
    const double unit = unit_for(largest);
    double square = 0;
    for (const double x : row) square += unfused((x / unit) * (x / unit));
    const double factor = 1 / std::sqrt(square);
    for (std::size_t c = 0; c < row.size(); ++c)
      directions(i, c) = static_cast<Scalar>(row[c] / unit * factor);
  });
  return directions;
}

}  // namespace detail

/// The directions of the rows, at the chord distance sqrt(2 - 2 cos). That orders neighbours as the
/// cosine does and is Euclidean, so every method is valid; 1 - cos itself would halve the estimate.
/// Rows of one direction are duplicates. Throws `error` on a row of zeros.
inline dataset with_cosine_distance(const point_source& points, const run_options& run = {},
                                    std::size_t at_most = max_rows) {
  detail::refuse_distance_matrix(points);
  if (points.fits_float()) return dataset(detail::normalise_rows<float>(points, run), run, at_most);
  return dataset(detail::normalise_rows<double>(points, run), run, at_most);
}

}  // namespace graphdim
