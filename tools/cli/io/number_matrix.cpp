#include "io/number_matrix.hpp"

#include <cmath>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// An array as a point container. `Scalar` tells the library how fine the values are.
template <class Scalar>
struct array_points {
  const array* numbers;

  std::size_t rows() const { return numbers->rows.size; }
  std::size_t columns() const { return numbers->columns.size; }
  Scalar operator()(std::size_t row, std::size_t column) const {
    return static_cast<Scalar>((*numbers)(row, column));
  }
};

point_source points_of(const std::shared_ptr<const array>& dense) {
  const std::size_t rows = dense->rows.size;
  const std::size_t columns = dense->columns.size;
  const auto owning = [&](auto view) { return point_source::owning(view, dense); };
  if (const auto* values = dense->dense<float>()) return owning(matrix_view(values, rows, columns));
  if (const auto* values = dense->dense<double>())
    return owning(matrix_view(values, rows, columns));
  return dense->type.fits_float ? owning(array_points<float>{dense.get()})
                                : owning(array_points<double>{dense.get()});
}

point_source points_of(const std::shared_ptr<const sparse_array>& sparse) {
  const auto owning = [&](const auto& values) {
    return point_source::owning(csr_view(sparse->starts, sparse->indices, values, sparse->columns),
                                sparse);
  };
  return sparse->doubles.empty() ? owning(sparse->floats) : owning(sparse->doubles);
}

}  // namespace

number_matrix::number_matrix(array numbers)
    : dense_(std::make_shared<const array>(std::move(numbers))), points_(points_of(dense_)) {}

number_matrix::number_matrix(sparse_array numbers)
    : sparse_(std::make_shared<const sparse_array>(std::move(numbers))),
      points_(points_of(sparse_)) {}

std::vector<std::string> number_matrix::labels(std::size_t column) const {
  if (dense_) return dense_->labels(column);
  std::vector<std::string> spelled(rows());
  for (std::size_t row = 0; row < rows(); ++row) spelled[row] = shortest((*sparse_)(row, column));
  return spelled;
}

std::size_t number_matrix::find_bad_column(std::size_t row) const {
  if (dense_) {
    std::size_t column = 0;
    while (column < columns() && std::isfinite((*dense_)(row, column))) ++column;
    return column;
  }
  for (std::size_t i = sparse_->starts[row]; i < sparse_->starts[row + 1]; ++i)
    if (!std::isfinite(sparse_->value(i))) return sparse_->indices[i];
  return columns();
}

number_matrix number_matrix::select_rows(std::span<const std::size_t> chosen) const {
  if (chosen.size() == rows()) return *this;
  if (sparse_) return number_matrix(sparse_->select_rows(chosen));
  array fewer = *dense_;
  fewer.rows = fewer.rows.select(chosen);
  return number_matrix(std::move(fewer));
}

number_matrix number_matrix::select_columns(std::span<const std::size_t> chosen) const {
  if (sparse_)
    return chosen.size() == columns() ? *this : number_matrix(sparse_->select_columns(chosen));
  array fewer = *dense_;
  fewer.columns = fewer.columns.select(chosen);
  return number_matrix(std::move(fewer));
}

number_matrix number_matrix::transposed() const {
  if (sparse_) return number_matrix(sparse_->transposed());
  array turned = *dense_;
  std::swap(turned.rows, turned.columns);
  return number_matrix(std::move(turned));
}

}  // namespace graphdim::cli
