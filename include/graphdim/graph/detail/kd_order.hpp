#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/detail/buffer.hpp>
#include <graphdim/graph/detail/select_smallest.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A power of two that brings the usual difference between two rows near 1.
inline double typical_scale(const point_block& points) {
  std::vector<double> gaps;
  random_source random(points.rows());
  for (int pair = 0; pair < 9; ++pair) {
    const std::size_t a = random.below(points.rows());
    const std::size_t b = random.below(points.rows());
    double gap = 0;
    points.visit([&](auto view) {
      for (std::size_t c = 0; c < view.columns(); ++c)
        gap = std::max(gap, std::abs(double{view(a, c)} - double{view(b, c)}));
    });
    if (gap > 0) gaps.insert(std::ranges::upper_bound(gaps, gap), gap);
  }
  if (gaps.empty()) return 1;
  return std::ldexp(1.0, -std::clamp(std::ilogb(gaps[gaps.size() / 2]), -1000, 1000));
}

/// Splits sets of rows along their most spread column, with a power of two on the low side. A poor
/// split costs time only, because the tree's boxes are taken from the points afterwards.
template <class Scalar>
class kd_splitter {
 public:
  /// `scale` brings typical differences into the range of float.
  kd_splitter(matrix_view<Scalar> points, double scale) : points_(points), scale_(scale) {}

  static std::size_t low_side(std::size_t size) { return std::bit_floor(size - 1); }

  void split(std::span<keyed_index> rows, keyed_index* spare) const {
    const std::size_t axis = widest_column(rows);
    const double origin = points_(static_cast<point_index>(rows[rows.size() / 2]), axis);
    for (keyed_index& row : rows) {
      const auto index = static_cast<point_index>(row);
      const auto offset = static_cast<float>((points_(index, axis) - origin) * scale_);
      const auto bits = std::bit_cast<std::uint32_t>(offset);
      const std::uint32_t ordered = bits ^ ((0U - (bits >> 31U)) | 0x80000000U);
      row = keyed_index{ordered} << 32U | index;
    }
    select_smallest(rows, low_side(rows.size()), spare);
  }

  /// Goes on inside the leaves, so that the queries in one vector are near each other.
  void split_down(std::span<keyed_index> rows, keyed_index* spare) const {
    if (rows.size() <= 16) return;
    split(rows, spare);
    split_down(rows.first(low_side(rows.size())), spare);
    split_down(rows.subspan(low_side(rows.size())), spare);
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

/// Orders a set of rows that fits the cache, on a compact copy of them.
template <class Scalar>
void order_locally(matrix_view<Scalar> points, double scale, std::span<keyed_index> keys,
                   keyed_index* spare, point_index* order) {
  const std::size_t columns = points.columns();
  const buffer<Scalar> local(keys.size() * columns);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    order[i] = static_cast<point_index>(std::exchange(keys[i], i));
    for (std::size_t c = 0; c < columns; ++c) local[i * columns + c] = points(order[i], c);
  }
  kd_splitter(matrix_view(local.data(), keys.size(), columns), scale).split_down(keys, spare);
  for (keyed_index& key : keys) key = order[static_cast<point_index>(key)];
  for (std::size_t i = 0; i < keys.size(); ++i) order[i] = static_cast<point_index>(keys[i]);
}

/// The rows in the order of a kd-tree: every aligned run of 2^j of them, from 16 up, is a cell.
inline buffer<point_index> kd_order(const point_block& points, double scale,
                                    const run_options& run) {
  const buffer<point_index> order(points.rows());
  const buffer<keyed_index> keys(points.rows());
  const buffer<keyed_index> spare(points.rows());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = i;
  const std::size_t local_size =
      std::bit_floor(std::max<std::size_t>(64, (1U << 16U) / (points.columns() + 4)));

  for (std::size_t cell = std::max(std::bit_ceil(keys.size()), local_size); cell >= local_size;
       cell /= 2) {
    parallel_chunks(keys.size(), cell, run, "indexing", [&](chunk share) {
      const std::span<keyed_index> rows(&keys[share.begin], share.end - share.begin);
      points.visit([&](auto view) {
        if (cell == local_size)
          return order_locally(view, scale, rows, &spare[share.begin], &order[share.begin]);
        if (rows.size() > cell / 2) kd_splitter(view, scale).split(rows, &spare[share.begin]);
      });
    });
  }
  return order;
}

}  // namespace graphdim::detail
