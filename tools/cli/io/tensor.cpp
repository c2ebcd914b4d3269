#include "io/tensor.hpp"

#include <algorithm>
#include <functional>
#include <graphdim/core/index.hpp>
#include <numeric>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

void require_values(std::span<const std::size_t> shape) {
  require(!shape.empty(), "holds a single number, not an array of points");
  require(std::ranges::count(shape, 0U) == 0, "holds an array without values");
}

/// One axis that runs through `inner` for each index of `outer`.
axis nested(const axis& outer, const axis& inner) {
  if (outer.size == 1) return inner;
  if (inner.size == 1) return outer;
  axis both{outer.size * inner.size, inner.stride};
  if (inner.offsets.empty() && outer.stride == inner.size * inner.stride) return both;
  for (std::size_t i = 0; i < outer.size; ++i)
    for (std::size_t j = 0; j < inner.size; ++j)
      both.offsets.push_back(outer.offset(i) + inner.offset(j));
  return both;
}

}  // namespace

std::size_t checked_columns(std::span<const std::size_t> shape) {
  require_values(shape);
  require(shape[0] <= max_rows, "claims ", grouped(shape[0]), " rows; the limit is ",
          grouped(max_rows));
  std::size_t columns = 1;
  for (const std::size_t size : shape.subspan(1)) {
    require(size <= max_columns / columns, "claims more columns than the limit of ",
            grouped(max_columns));
    columns *= size;
  }
  return columns;
}

tensor::tensor(file_bytes values, const number_type& type, std::vector<std::size_t> shape,
               bool is_column_major)
    : values_(std::move(values)), type_(type), shape_(std::move(shape)), strides_(shape_.size()) {
  require_values(shape_);
  std::size_t rows_held = values_.view.size() / type.size;
  for (std::size_t i = 1; i < shape_.size(); ++i) rows_held /= shape_[i];
  if (rows_held < shape_[0]) {
    const std::size_t columns = checked_columns(shape_);
    fail("is cut short: its header claims ", counted(shape_[0], "row"), " of ",
         counted(columns, "value"), ", but the file holds ", counted(rows_held, "row"));
  }
  std::size_t stride = type.size;
  for (std::size_t step = 0; step < shape_.size(); ++step) {
    const std::size_t i = is_column_major ? step : shape_.size() - 1 - step;
    strides_[i] = stride;
    stride *= shape_[i];
  }
}

std::size_t tensor::size_in_bytes() const {
  return std::reduce(shape_.begin(), shape_.end(), type_.size, std::multiplies());
}

tensor tensor::slice(std::size_t along, std::size_t index) const {
  tensor part = *this;
  part.values_ = values_.after(index * strides_[along]);
  part.shape_.erase(part.shape_.begin() + static_cast<std::ptrdiff_t>(along));
  part.strides_.erase(part.strides_.begin() + static_cast<std::ptrdiff_t>(along));
  return part;
}

array tensor::flattened() const {
  checked_columns(shape_);
  axis columns{1, type_.size};
  for (std::size_t i = shape_.size(); i-- > 1;) columns = nested({shape_[i], strides_[i]}, columns);
  return {
      &values_.view.front(), type_, {shape_[0], strides_[0]}, std::move(columns), values_.owner};
}

}  // namespace graphdim::cli
