#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/core/memory.hpp>
#include <graphdim/points/views.hpp>
#include <span>
#include <vector>

namespace graphdim {

/// Row-major points that own their storage, as the samplers return them.
template <class Scalar = double>
class matrix {
 public:
  using dense_scalar = Scalar;

  matrix() = default;
  /// Filled with zeros. Throws `out_of_memory` if there is no room for them.
  matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), values_(detail::filled_array<Scalar>(rows, columns)) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  Scalar* data() { return values_.data(); }
  const Scalar* data() const { return values_.data(); }
  std::span<Scalar> values() { return values_; }
  std::span<const Scalar> values() const { return values_; }
  std::span<Scalar> row(std::size_t i) { return {data() + i * columns_, columns_}; }
  std::span<const Scalar> row(std::size_t i) const { return view().row(i); }
  Scalar& operator()(std::size_t i, std::size_t column) { return row(i)[column]; }
  Scalar operator()(std::size_t i, std::size_t column) const { return row(i)[column]; }
  matrix_view<Scalar> view() const { return {data(), rows_, columns_}; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<Scalar> values_;
};

namespace detail {

/// The given rows, widened to double.
template <class Scalar>
matrix<double> widened_rows(matrix_view<Scalar> points, std::span<const point_index> rows) {
  matrix<double> chosen(rows.size(), points.columns());
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::ranges::copy(points.row(rows[i]), chosen.row(i).begin());
  return chosen;
}

}  // namespace detail
}  // namespace graphdim
