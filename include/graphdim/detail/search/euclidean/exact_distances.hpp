#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/points/distance.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

inline std::size_t row_bytes(const point_block& points) {
  return points.columns() * (points.is_float() ? sizeof(float) : sizeof(double));
}

/// `euclidean_distance`, bit for bit, from rows of one block to rows of another. It borrows both.
class exact_distances {
 public:
  exact_distances(const point_block& from, const point_block& to, const kernel_set& kernels)
      : from_(from),
        to_(to),
        columns_(to.columns()),
        is_large_(to.rows() * row_bytes(to) > 1U << 20U),
        add_squares_(kernels.add_squares),
        roots_of_sums_(kernels.roots_of_sums) {}

  [[gnu::noinline]] void measure(point_index row, std::span<const point_index> others,
                                 double* out) const {
    constexpr std::size_t most = 32;
    alignas(cache_line) double sums[most * partial_sums];
    for (std::size_t first = 0; first < others.size(); first += most) {
      const auto some = others.subspan(first, std::min(most, others.size() - first));
      if (is_large_) prefetch_rows(some);
      add({&row, 1}, some, {0, columns_}, sums);
      finish(row, some, sums, out + first);
    }
  }

  double operator()(point_index row, point_index other) const {
    double distance = 0;
    measure(row, {&other, 1}, &distance);
    return distance;
  }

  /// Long rows are measured a range of columns at a time, so that many pairs find it in the cache.
  std::vector<index_range> ranges(std::size_t width) const {
    std::vector<index_range> all((columns_ + width - 1) / width);
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = {i * width, std::min(columns_, (i + 1) * width)};
    return all;
  }

  void prefetch_start(point_index row, index_range columns) const {
    from_.visit([&](auto view) {
      prefetch(view.row(row).subspan(columns.begin,
                                     std::min<std::size_t>(columns.end - columns.begin, 128)));
    });
  }

  /// See `kernel_set::add_squares`.
  void add(std::span<const point_index> rows, std::span<const point_index> others,
           index_range columns, double* sums) const {
    add_squares_(from_, rows, to_, others, columns, sums);
  }

  /// The distances, from the partial sums over all columns.
  [[gnu::noinline]] void finish(point_index row, std::span<const point_index> others,
                                const double* sums, double* out) const {
    roots_of_sums_(sums, others.size(), out);
    for (std::size_t i = 0; i < others.size(); ++i)
      if (!is_safe_distance(out[i])) out[i] = with_any_scale(row, others[i]);
  }

 private:
  /// Their starts. The processor follows on from there by itself.
  void prefetch_rows(std::span<const point_index> rows) const {
    to_.visit([&](auto view) {
      for (const point_index row : rows)
        prefetch(view.row(row).first(std::min<std::size_t>(columns_, 48)));
    });
  }

  [[gnu::noinline]] double with_any_scale(point_index row, point_index other) const {
    return from_.visit([&]<class Scalar>(matrix_view<Scalar> view) {
      return euclidean_distance(view.row(row), to_.as<Scalar>().row(other));
    });
  }

  const point_block& from_;
  const point_block& to_;
  std::size_t columns_;
  bool is_large_;  ///< Too large for the cache.
  decltype(kernel_set::add_squares) add_squares_;
  decltype(kernel_set::roots_of_sums) roots_of_sums_;
};

/// Fills a square table with the distances among the given rows.
inline void measure_all_pairs(const point_block& points, std::span<const point_index> rows,
                              const kernel_set& kernels, const run_options& run, double* table) {
  constexpr std::size_t side = 32;
  constexpr std::size_t band = 4;
  const std::size_t size = rows.size();
  const exact_distances exact(points, points, kernels);
  const std::vector<index_range> ranges = exact.ranges(1024);
  // The longest lines of blocks come first, so that the threads end together.
  parallel_chunks(size, side, run, "measuring", [&](loop_chunk line) {
    const buffer<double> sums(side * side * partial_sums);
    for (std::size_t first = line.begin; first < size; first += side) {
      const std::size_t end = std::min(first + side, size);
      // A band of rows starts at the diagonal, if that is in the block.
      const auto others_of = [&](std::size_t top) {
        return rows.first(end).subspan(std::max(first, top));
      };
      const auto sums_of = [&](std::size_t top) {
        return &sums[(top - line.begin) * side * partial_sums];
      };
      for (const index_range columns : ranges) {
        for (std::size_t top = line.begin; top < line.end; top += band)
          exact.add(rows.subspan(top, std::min(band, line.end - top)), others_of(top), columns,
                    sums_of(top));
      }
      for (std::size_t i = line.begin; i < line.end; ++i) {
        const std::size_t top = i / band * band;
        const auto later = others_of(i + 1);
        table[i * size + i] = 0;
        const std::size_t skipped = (i - top + 1) * others_of(top).size() - later.size();
        exact.finish(rows[i], later, sums_of(top) + skipped * partial_sums,
                     table + i * size + end - later.size());
      }
      for (std::size_t j = first; j < end; ++j)
        for (std::size_t i = line.begin; i < std::min(line.end, j); ++i)
          table[j * size + i] = table[i * size + j];
    }
  });
}

}  // namespace graphdim::detail
