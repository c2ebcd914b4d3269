#pragma once

#include <cstddef>
#include <graphdim/points/point_source.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/array.hpp"
#include "io/sparse_array.hpp"

namespace graphdim::cli {

/// Rows of numbers, dense or sparse. It never changes, and its copies share their storage.
class number_matrix {
 public:
  number_matrix() : number_matrix(array()) {}
  explicit number_matrix(array numbers);
  explicit number_matrix(sparse_array numbers);

  std::size_t rows() const { return points_.rows(); }
  std::size_t columns() const { return points_.columns(); }
  bool is_sparse() const { return sparse_ != nullptr; }
  double operator()(std::size_t row, std::size_t column) const {
    return sparse_ ? (*sparse_)(row, column) : (*dense_)(row, column);
  }

  /// The rows as the library takes them, without a copy. Sparse rows stay sparse. The source keeps
  /// the storage alive.
  const point_source& points() const { return points_; }
  /// One column as text, in which different values stay different.
  std::vector<std::string> labels(std::size_t column) const;
  /// A column in which the row holds NaN or infinity, or `columns()`.
  std::size_t find_bad_column(std::size_t row) const;

  /// Both expect rising positions.
  number_matrix select_rows(std::span<const std::size_t> chosen) const;
  number_matrix select_columns(std::span<const std::size_t> chosen) const;
  number_matrix transposed() const;

 private:
  std::shared_ptr<const array> dense_;
  std::shared_ptr<const sparse_array> sparse_;
  point_source points_;
};

}  // namespace graphdim::cli
