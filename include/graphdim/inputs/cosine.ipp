#pragma once

#include <functional>
#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/detail/direction.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>
#include <vector>

namespace graphdim {
namespace detail {

template <class Scalar>
dataset dataset_of_directions(const point_source& points, const run_options& run,
                              std::size_t at_most) {
  if (points.is_sparse()) {
    const auto read = [&](std::size_t i, sparse_row& entries) {
      points.read_non_zeros(i, entries);
      std::vector<double> values(entries.size());
      for (std::size_t j = 0; j < values.size(); ++j) values[j] = entries[j].value;
      write_direction<Scalar>(values, i, std::span(values));
      for (std::size_t j = 0; j < values.size(); ++j) entries[j].value = values[j];
    };
    return dataset(
        point_source::from_sparse_rows(points.rows(), points.columns(), points.fits_float(), read),
        run, at_most);
  }
  if (at_most < points.rows()) {  // a sample must not cost the memory of all the rows
    const auto read = [&](std::size_t i, std::span<double> row) {
      points.read(i, row);
      write_direction<Scalar>(row, i, row);
    };
    return dataset(
        point_source::from_rows(points.rows(), points.columns(), points.fits_float(), read), run,
        at_most);
  }
  matrix<Scalar> directions(points.rows(), points.columns());
  read_rows(points, points.rows(), run, std::identity(),
            [&](std::size_t i, auto row) { write_direction<Scalar>(row, i, directions.row(i)); });
  return dataset(directions, run);
}

}  // namespace detail

GRAPHDIM_INLINE dataset with_cosine_distance(const point_source& points, const run_options& run,
                                             std::size_t at_most) {
  detail::refuse_distance_matrix(points);
  return points.fits_float() ? detail::dataset_of_directions<float>(points, run, at_most)
                             : detail::dataset_of_directions<double>(points, run, at_most);
}

}  // namespace graphdim
