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

struct sparse_rows {
  const sparse_array* numbers;

  std::size_t rows() const { return numbers->rows; }
  std::size_t columns() const { return numbers->columns; }
  double operator()(std::size_t row, std::size_t column) const { return (*numbers)(row, column); }
};

}  // namespace

number_matrix::number_matrix(array numbers)
    : dense_(std::make_shared<const array>(std::move(numbers))), points_(dense_points()) {}

number_matrix::number_matrix(sparse_array numbers)
    : sparse_(std::make_shared<const sparse_array>(std::move(numbers))), points_(sparse_points()) {}

template <class View>
point_source number_matrix::keep(View view) {
  const auto kept = std::make_shared<const View>(std::move(view));
  view_ = kept;
  return *kept;
}

point_source number_matrix::dense_points() {
  const std::size_t rows = dense_->rows.size;
  const std::size_t columns = dense_->columns.size;
  if (const auto* floats = dense_->dense<float>()) return keep(matrix_view(floats, rows, columns));
  if (const auto* doubles = dense_->dense<double>())
    return keep(matrix_view(doubles, rows, columns));
  if (dense_->type.fits_float) return keep(array_points<float>{dense_.get()});
  return keep(array_points<double>{dense_.get()});
}

point_source number_matrix::sparse_points() { return keep(sparse_rows{sparse_.get()}); }

std::vector<std::string> number_matrix::labels(std::size_t column) const {
  if (dense_) return dense_->labels(column);
  std::vector<std::string> spelled(rows());
  for (std::size_t row = 0; row < rows(); ++row) spelled[row] = shortest((*sparse_)(row, column));
  return spelled;
}

std::size_t number_matrix::first_bad_column(std::size_t row) const {
  if (dense_) {
    std::size_t column = 0;
    while (column < columns() && std::isfinite((*dense_)(row, column))) ++column;
    return column;
  }
  const auto end = static_cast<std::size_t>(sparse_->starts[row + 1]);
  for (auto i = static_cast<std::size_t>(sparse_->starts[row]); i < end; ++i)
    if (!std::isfinite(sparse_->values[i])) return static_cast<std::size_t>(sparse_->indices[i]);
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
