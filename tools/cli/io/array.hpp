#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/number_type.hpp"

namespace graphdim::cli {

/// Where the items along one side of an array lie, in bytes.
struct axis {
  std::size_t size = 0;
  std::size_t stride = 0;
  std::vector<std::size_t> offsets{};  ///< In place of the stride, if not empty.

  std::size_t offset(std::size_t i) const { return offsets.empty() ? i * stride : offsets[i]; }
  axis select(std::span<const std::size_t> items) const;
};

/// Dense numbers of any stored type and layout. Choosing rows or columns, or swapping the two,
/// moves no data, so a mapped file stays on disk.
struct array {
  const char* data = nullptr;
  number_type type{};
  axis rows{};
  axis columns{};
  std::shared_ptr<const void> owner{};

  double operator()(std::size_t row, std::size_t column) const {
    return type.load(data + rows.offset(row) + columns.offset(column));
  }

  /// The buffer if it is a plain row-major matrix of that type, else null.
  template <class Scalar>
  const Scalar* dense() const {
    const bool plain = type.load == load_native<Scalar> && rows.offsets.empty() &&
                       columns.offsets.empty() && columns.stride == sizeof(Scalar) &&
                       rows.stride == columns.size * sizeof(Scalar) &&
                       reinterpret_cast<std::uintptr_t>(data) % alignof(Scalar) == 0;
    return plain ? reinterpret_cast<const Scalar*>(data) : nullptr;
  }

  /// One column as text, in which different values stay different.
  std::vector<std::string> labels(std::size_t column) const;
};

/// Takes over row-major floats or doubles.
template <class Scalar>
array array_of(std::vector<Scalar> values, std::size_t columns) {
  const auto owned = std::make_shared<const std::vector<Scalar>>(std::move(values));
  return {.data = reinterpret_cast<const char*>(owned->data()),
          .type = *find_number_type(number_kind::real, sizeof(Scalar), std::endian::native),
          .rows = {owned->size() / columns, columns * sizeof(Scalar)},
          .columns = {columns, sizeof(Scalar)},
          .owner = owned};
}

}  // namespace graphdim::cli
