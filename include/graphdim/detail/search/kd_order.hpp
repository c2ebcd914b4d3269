#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/search/key_sort.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <graphdim/points/point_block.hpp>
#include <iterator>
#include <limits>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Half a leaf of the Euclidean tree, so that the queries in one vector are near each other.
inline constexpr std::size_t smallest_cell = 16;

/// How far ahead a loop over scattered rows asks for them.
inline constexpr std::size_t rows_ahead = 32;

/// How many rows a split looks at to choose its column. More repay a search whose scans are dear.
enum class kd_effort { usual, high };

/// Splits sets of rows along their most spread column, with a power of two on the low side. Where
/// a few far rows make that spread, an eighth is split off with them instead: halves would leave
/// some in every leaf. A poor split costs time only, because the tree's boxes are taken from the
/// points afterwards.
template <class Scalar>
class kd_splitter {
 public:
  kd_splitter(matrix_view<Scalar> points, kd_effort effort, key_sort sort)
      : points_(points), effort_(effort), sort_(sort) {}

  /// Returns the size of the first part.
  [[gnu::noinline]] std::size_t split(std::span<keyed_index> rows, keyed_index* spare) const {
    const auto [axis, tail] = choose_axis(rows);
    const std::size_t eighth = std::max(std::bit_floor(rows.size() / 8), 2 * smallest_cell);
    const std::size_t first =
        tail == 0 ? std::bit_floor(rows.size() - 1) : (rows.size() / eighth - 1) * eighth;
    const double sign = tail < 0 ? -1 : 1;
    const double origin = points_(index_in(rows[rows.size() / 2]), axis);
    if (rows.size() <= most_sorted) {
      sort_along(axis, origin, sign, rows, spare);
      return first;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      fetch_ahead(rows, i, axis);
      const auto index = index_in(rows[i]);
      // An offset keeps more of its digits in 32 bits than a coordinate far from 0 would.
      rows[i] = entry_of(key_in(ordered_bits(sign * (points_(index, axis) - origin))), index);
    }
    select_smallest(rows, first, spare);
    return first;
  }

  /// Splits all the way down to `smallest_cell`.
  [[gnu::noinline]] void split_down(std::span<keyed_index> rows, keyed_index* spare) const {
    if (rows.size() <= smallest_cell) return;
    constexpr std::size_t cached_values = 1U << 16U;
    const bool lie_thinly = 16 * rows.size() <= points_.rows();
    if (lie_thinly && points_.rows() * points_.columns() > cached_values)
      return split_copy(rows, spare);
    const std::size_t first = split(rows, spare);
    split_down(rows.first(first), spare);
    split_down(rows.subspan(first), spare);
  }

 private:
  /// Up to here, sorting in vectors is faster than selecting.
  static constexpr std::size_t most_sorted = 1024;

  void fetch_ahead(std::span<const keyed_index> rows, std::size_t i, std::size_t column) const {
    prefetch(&points_.row(index_in(rows[std::min(i + rows_ahead, rows.size() - 1)]))[column]);
  }

  void sort_along(std::size_t axis, double origin, double sign, std::span<keyed_index> rows,
                  keyed_index* spare) const {
    const auto place_bits = static_cast<std::int32_t>(std::bit_ceil(rows.size()) - 1);
    std::int32_t keys[most_sorted + key_sort_slack];
    const Scalar* column = points_.data() + axis;
    const std::size_t step = points_.columns();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      spare[i] = rows[i];
      const std::int32_t bits = length_key(sign * (column[index_in(rows[i]) * step] - origin));
      const std::int32_t ordered = bits ^ (bits >> 31 & std::numeric_limits<std::int32_t>::max());
      keys[i] = (ordered & ~place_bits) | static_cast<std::int32_t>(i);
    }
    sort_(keys, rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = spare[keys[i] & place_bits];
  }

  /// Rows that lie thinly in a large array are copied together, to keep them in the cache.
  [[gnu::noinline]] void split_copy(std::span<keyed_index> rows, keyed_index* spare) const {
    const std::size_t columns = points_.columns();
    const buffer<Scalar> copy(rows.size() * columns);
    const buffer<point_index> original(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      fetch_ahead(rows, i, 0);
      original[i] = index_in(std::exchange(rows[i], i));
      for (std::size_t c = 0; c < columns; ++c) copy[i * columns + c] = points_(original[i], c);
    }
    kd_splitter({copy.data(), rows.size(), columns}, effort_, sort_).split_down(rows, spare);
    for (keyed_index& row : rows) row = original[index_in(row)];
  }

  struct split_axis {
    std::size_t column;
    int tail;  ///< 1 or -1 for far rows on that side, and else 0.
  };

  /// By the variance of a sample of the rows.
  split_axis choose_axis(std::span<const keyed_index> rows) const {
    constexpr std::size_t most = 128;
    const bool matters = effort_ == kd_effort::high || rows.size() > 8 * most;
    const std::size_t count =
        std::min(matters ? rows.size() : rows.size() / 2 + 1, matters ? most : most / 4);
    const std::size_t step = rows.size() / count;
    std::array<const Scalar*, most> sample;
    for (std::size_t i = 0; i < count; ++i)
      sample[i] = points_.row(index_in(rows[i * step])).data();

    // Two of the rows set a scale that keeps the squares in range.
    constexpr double smallest_invertible = 0x1p-1000;
    double gap = 0;
    for (std::size_t c = 0; c < points_.columns(); ++c)
      gap = std::max(gap, std::abs(double{sample[count - 1][c]} - double{sample[0][c]}));
    const double scale = gap > smallest_invertible ? 1 / gap : 1;

    std::size_t widest = 0;
    double largest = 0;
    double mean = 0;
    for (std::size_t c = 0; c < points_.columns(); ++c) {
      double sum = 0;
      double squares = 0;
      for (std::size_t i = 1; i < count; ++i) {
        const double offset = (sample[i][c] - sample[0][c]) * scale;
        sum += offset;
        squares += offset * offset;
      }
      const double spread = squares * real(count) - sum * sum;
      if (spread > largest)
        std::tie(widest, largest, mean) = std::tuple(c, spread, sum / real(count));
    }
    if (rows.size() < 8 * smallest_cell) return {widest, 0};
    std::size_t above = 0;
    for (std::size_t i = 0; i < count; ++i)
      above += (sample[i][widest] - sample[0][widest]) * scale > mean ? 1 : 0;
    if (largest == 0 || 8 * std::min(above, count - above) > count) return {widest, 0};
    return {widest, 2 * above < count ? 1 : -1};
  }

  matrix_view<Scalar> points_;
  kd_effort effort_;
  key_sort sort_;
};

/// The rows in the order of a kd-tree. Unless a tail was split off, every aligned run of 2^j of
/// them, from `smallest_cell` up, is a cell.
inline buffer<point_index> kd_order(const point_block& points, const run_options& run,
                                    kd_effort effort = kd_effort::usual) {
  const buffer<point_index> order(points.rows());
  const buffer<keyed_index> keys(points.rows());
  const buffer<keyed_index> spare(points.rows());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = i;
  const key_sort sort = chosen_key_sort(run);
  // The top is split level by level, until there are enough cells to share out.
  const std::size_t worth_a_thread =
      std::max<std::size_t>(64, (1U << 15U) / (points.columns() + 4));
  const std::size_t shares = std::max<std::size_t>(16, 4 * thread_count(run));
  const std::size_t last_cell = std::bit_floor(std::max(worth_a_thread, keys.size() / shares));
  const auto with_splitter = [&](index_range cell, const auto& use) {
    const std::span<keyed_index> rows(keys.data() + cell.begin, cell.end - cell.begin);
    points.visit(
        [&](auto view) { use(kd_splitter(view, effort, sort), rows, spare.data() + cell.begin); });
  };
  std::vector<index_range> small;
  for (std::vector<index_range> cells{{0, keys.size()}}; !cells.empty();) {
    const auto is_small = [&](index_range cell) { return cell.end - cell.begin <= last_cell; };
    std::ranges::copy_if(cells, std::back_inserter(small), is_small);
    std::erase_if(cells, is_small);
    const std::size_t count = cells.size();
    cells.resize(2 * count);
    parallel_for(count, 1, run, "indexing", [&](std::size_t i) {
      with_splitter(cells[i], [&](const auto& splitter, auto rows, keyed_index* room) {
        const std::size_t middle = cells[i].begin + splitter.split(rows, room);
        cells[count + i] = {middle, std::exchange(cells[i].end, middle)};
      });
    });
  }
  parallel_for(small.size(), 1, run, "indexing", [&](std::size_t i) {
    with_splitter(small[i], [](const auto& splitter, auto rows, keyed_index* room) {
      splitter.split_down(rows, room);
    });
  });
  for (std::size_t i = 0; i < keys.size(); ++i) order[i] = index_in(keys[i]);
  return order;
}

}  // namespace graphdim::detail
