#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "io/array.hpp"
#include "io/file_bytes.hpp"

namespace graphdim::cli {

inline constexpr std::size_t max_axes = 64;  // as in NumPy

/// Dense numbers with any number of axes, where they lie in a file. Nothing here copies them.
class tensor {
 public:
  /// Starts at the first of `values`. Throws if the shape is empty, or the bytes are too few.
  tensor(file_bytes values, const number_type& type, std::vector<std::size_t> shape,
         bool is_column_major = false);

  const std::vector<std::size_t>& shape() const { return shape_; }
  std::size_t size_in_bytes() const;
  /// What lies at one index along an axis. Expects two axes or more.
  tensor slice(std::size_t along, std::size_t index) const;
  /// The first axis gives the rows, and the others are flattened in C order. Throws if the columns
  /// are beyond the limit.
  array flattened() const;

 private:
  file_bytes values_;
  number_type type_;
  std::vector<std::size_t> shape_;
  std::vector<std::size_t> strides_;  ///< In bytes.
};

/// The number of values in a row, once the axes after the first are flattened. Throws if the shape
/// is empty or beyond the limits.
std::size_t checked_columns(std::span<const std::size_t> shape);

}  // namespace graphdim::cli
