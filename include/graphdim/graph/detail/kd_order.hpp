#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/index.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/views.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A sort key in the high half and a row in the low half, so that no two are equal.
using keyed_index = std::uint64_t;

/// Moves the `rank` smallest keys to the front. Quickselect without data-dependent branches.
inline void select_smallest(std::span<keyed_index> keys, std::size_t rank) {
  while (rank > 0 && rank < keys.size()) {
    const std::size_t size = keys.size();
    if (size > 512) {  // aims the pivot at the rank, from a sample
      constexpr std::size_t sample = 48;
      random_source random(size);
      for (std::size_t i = 0; i < sample; ++i) std::swap(keys[i], keys[i + random.below(size - i)]);
      const std::size_t aim = (rank * (sample - 4)) / size + 2;
      select_smallest(keys.first(sample), aim);
      std::swap(*std::min_element(&keys[aim], &keys[sample]), keys.back());
    } else {
      keyed_index& middle = keys[size / 2];
      const keyed_index low = std::min(keys[0], middle);
      const keyed_index high = std::max(keys[0], middle);
      const keyed_index last = keys.back();
      keys[0] = std::min(low, last);
      middle = std::max(high, last);
      if (size == 2) return;
      keys.back() = std::clamp(last, low, high);
    }
    const keyed_index pivot = keys.back();
    std::size_t below = 0;
    for (keyed_index& slot : keys) {
      const keyed_index key = slot;
      slot = keys[below];
      keys[below] = key;
      below += key <= pivot ? 1 : 0;
    }
    keys = rank < below ? keys.first(below - 1) : keys.subspan(below);
    if (rank >= below) rank -= below;
  }
}

/// Splits sets of rows at a given rank along their most spread column. A poor split costs time
/// only, because the tree's boxes are taken from the points afterwards.
template <class Scalar>
class kd_splitter {
 public:
  /// `scale` brings typical differences into the range of float.
  kd_splitter(matrix_view<Scalar> points, double scale) : points_(points), scale_(scale) {}

  void split(std::span<keyed_index> rows, std::size_t rank) const {
    const std::size_t axis = widest_column(rows);
    const double origin = points_(static_cast<point_index>(rows[rows.size() / 2]), axis);
    for (keyed_index& row : rows) {
      const auto index = static_cast<point_index>(row);
      const auto offset = static_cast<float>((points_(index, axis) - origin) * scale_);
      const auto bits = std::bit_cast<std::uint32_t>(offset);
      const std::uint32_t ordered = bits ^ ((0U - (bits >> 31U)) | 0x80000000U);
      row = keyed_index{ordered} << 32U | index;
    }
    select_smallest(rows, rank);
  }

 private:
  std::size_t widest_column(std::span<const keyed_index> rows) const {
    constexpr std::size_t most = 128;
    const std::size_t count = std::min(rows.size(), rows.size() > 1024 ? most : 32);
    const std::size_t step = rows.size() / count;
    std::array<const Scalar*, most> sample;
    for (std::size_t i = 0; i < count; ++i)
      sample[i] = points_.row(static_cast<point_index>(rows[i * step])).data();

    std::pair<double, std::size_t> widest{0, 0};
    for (std::size_t c = 0; c < points_.columns(); ++c) {
      double sum = 0;
      double squares = 0;
      for (std::size_t i = 1; i < count; ++i) {
        const double offset = (sample[i][c] - sample[0][c]) * scale_;
        sum += offset;
        squares += offset * offset;
      }
      const double spread = squares * real(count) - sum * sum;
      if (spread > widest.first) widest = {spread, c};
    }
    return widest.second;
  }

  matrix_view<Scalar> points_;
  double scale_;
};

}  // namespace graphdim::detail
