#pragma once

#include <cstddef>
#include <span>

namespace graphdim {

/// Points in one row-major buffer that the caller keeps alive. Float and double are not copied.
template <class Scalar>
class matrix_view {
 public:
  using dense_scalar = Scalar;

  matrix_view() = default;
  matrix_view(const Scalar* data, std::size_t rows, std::size_t columns)
      : data_(data), rows_(rows), columns_(columns) {}

  const Scalar* data() const { return data_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::span<const Scalar> row(std::size_t i) const { return {data_ + i * columns_, columns_}; }
  Scalar operator()(std::size_t row, std::size_t column) const {
    return data_[row * columns_ + column];
  }

 private:
  const Scalar* data_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

/// Steps between rows and between columns, counted in elements. They may be negative.
struct strides {
  std::ptrdiff_t row = 0;
  std::ptrdiff_t column = 1;
};

/// Points in a buffer of any layout: column-major, padded, or a slice of a larger array.
template <class Scalar>
class strided_view {
 public:
  using dense_scalar = Scalar;

  strided_view(const Scalar* data, std::size_t rows, std::size_t columns, strides steps)
      : data_(data), rows_(rows), columns_(columns), steps_(steps) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  Scalar operator()(std::size_t row, std::size_t column) const {
    return data_[static_cast<std::ptrdiff_t>(row) * steps_.row +
                 static_cast<std::ptrdiff_t>(column) * steps_.column];
  }
  /// The buffer if it is dense and row-major, else null.
  const Scalar* data() const {
    const bool dense = steps_.column == 1 && steps_.row == static_cast<std::ptrdiff_t>(columns_);
    return dense ? data_ : nullptr;
  }

 private:
  const Scalar* data_;
  std::size_t rows_, columns_;
  strides steps_;
};

/// A nanoflann dataset adaptor, with the number of columns that its interface does not give.
template <class Adaptor>
class nanoflann_view {
 public:
  nanoflann_view(const Adaptor& adaptor, std::size_t columns)
      : adaptor_(&adaptor), columns_(columns) {}

  std::size_t rows() const { return adaptor_->kdtree_get_point_count(); }
  std::size_t columns() const { return columns_; }
  auto operator()(std::size_t row, std::size_t column) const {
    return adaptor_->kdtree_get_pt(row, column);
  }

 private:
  const Adaptor* adaptor_;
  std::size_t columns_;
};

}  // namespace graphdim
