#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

namespace graphdim::cli {

/// Where the items along one side of an array lie, in bytes.
struct axis {
  std::size_t size = 0;
  std::size_t stride = 0;
  std::vector<std::size_t> offsets{};  ///< In place of the stride, if not empty.

  std::size_t offset(std::size_t i) const { return offsets.empty() ? i * stride : offsets[i]; }

  axis select(std::span<const std::size_t> items) const {
    axis chosen{items.size(), stride};
    std::size_t in_place = 0;
    while (in_place < items.size() && offset(items[in_place]) == in_place * stride) ++in_place;
    if (in_place == items.size()) return chosen;
    for (const std::size_t item : items) chosen.offsets.push_back(offset(item));
    return chosen;
  }
};

/// Reads a number that need not be aligned.
template <class Stored>
double load_native(const char* bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

/// Numbers of any stored type and layout. Choosing rows or columns, or swapping the two, moves no
/// data, so a mapped file stays on disk.
struct array {
  const char* data = nullptr;
  double (*load)(const char*) = load_native<double>;
  bool fits_float = false;  ///< Whether float holds every value of the stored type.
  axis rows{};
  axis columns{};
  std::shared_ptr<const void> owner{};

  double operator()(std::size_t row, std::size_t column) const {
    return load(data + rows.offset(row) + columns.offset(column));
  }

  /// The buffer if it is a plain row-major matrix of that type, else null.
  template <class Scalar>
  const Scalar* dense() const {
    const bool plain = load == load_native<Scalar> && rows.offsets.empty() &&
                       columns.offsets.empty() && columns.stride == sizeof(Scalar) &&
                       rows.stride == columns.size * sizeof(Scalar) &&
                       reinterpret_cast<std::size_t>(data) % alignof(Scalar) == 0;
    return plain ? reinterpret_cast<const Scalar*>(data) : nullptr;
  }
};

}  // namespace graphdim::cli
