#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <span>

namespace graphdim {
namespace detail {

/// True of graphdim's views. They are a few pointers, so a `point_source` copies them.
template <class Points>
inline constexpr bool is_view = false;

}  // namespace detail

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
  const Scalar* first_element() const { return data_; }
  strides steps() const { return steps_; }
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

/// Sparse points in compressed sparse row (CSR) form, in buffers that the caller keeps alive.
/// Row i has `values[j]` in column `indices[j]`, for j from `offsets[i]` up to `offsets[i + 1]`.
/// As in SciPy, a row's entries may come in any order, and those of one column add up.
template <class Offset, class Index, class Scalar>
class csr_view {
 public:
  /// The arguments are SciPy's `indptr`, `indices`, `data` and `shape[1]`.
  csr_view(std::span<const Offset> offsets, std::span<const Index> indices,
           std::span<const Scalar> values, std::size_t columns)
      : offsets_(offsets), indices_(indices), values_(values), columns_(columns) {}

  std::size_t rows() const { return offsets_.empty() ? 0 : offsets_.size() - 1; }
  std::size_t columns() const { return columns_; }
  std::span<const Offset> offsets() const { return offsets_; }
  std::span<const Index> indices() const { return indices_; }
  std::span<const Scalar> values() const { return values_; }

 private:
  std::span<const Offset> offsets_;
  std::span<const Index> indices_;
  std::span<const Scalar> values_;
  std::size_t columns_;
};

template <class Offsets, class Indices, class Values>
csr_view(const Offsets&, const Indices&, const Values&, std::size_t)
    -> csr_view<typename Offsets::value_type, typename Indices::value_type,
                typename Values::value_type>;

namespace detail {

template <class Scalar>
inline constexpr bool is_view<matrix_view<Scalar>> = true;
template <class Scalar>
inline constexpr bool is_view<strided_view<Scalar>> = true;
template <class Adaptor>
inline constexpr bool is_view<nanoflann_view<Adaptor>> = true;
template <class Offset, class Index, class Scalar>
inline constexpr bool is_view<csr_view<Offset, Index, Scalar>> = true;

}  // namespace detail
}  // namespace graphdim
