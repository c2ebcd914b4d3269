#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/search/euclidean/exact_distances.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <vector>

namespace graphdim::detail {

/// Where the Gram search takes its offsets from. A product of offsets is only as exact as they are
/// short, so each tight cluster gets a centre of its own. A *cell* is the points nearest to one.
class cell_centers {
 public:
  static constexpr std::size_t most = 32;

  cell_centers(const point_block& points, const kernel_set& kernels, const run_options& run) {
    const std::size_t size = std::clamp<std::size_t>(points.rows() / rows_to_a_sample, 9, 256);
    std::vector<point_index> sample(size);
    random_source random(0);
    for (std::size_t i = 0; i < size; ++i)
      sample[i] =
          static_cast<point_index>((i * points.rows() + random.below(points.rows())) / size);

    centers_ = points.visit([&](auto view) { return with_middle(view, sample, {}); });
    std::vector<double> to_center(size);
    exact_distances(centers_, points, kernels).measure(0, sample, to_center.data());
    scale_ = scale_for(to_center);
    if (points.rows() >= size * rows_to_a_sample) {
      const buffer<double> table(size * size);
      measure_all_pairs(points, sample, kernels, nested(run, 0), table.data());
      const std::vector<point_index> clusters = find_clusters(sample, table, to_center);
      if (!clusters.empty())
        centers_ = points.visit([&](auto view) { return with_middle(view, sample, clusters); });
    }
    apart_ = buffer<double>(count() * count());
    measure_all_pairs(centers_, first_indices(count()), kernels, nested(run, 0), apart_.data());
  }

  const point_block& points() const { return centers_; }
  std::size_t count() const { return centers_.rows(); }
  /// A power of two that brings the usual offset near 1.
  double scale() const { return scale_; }
  /// Half the square of a scaled distance.
  float term_of(double distance) const {
    return static_cast<float>(0.5 * (distance * scale_) * (distance * scale_));
  }
  float term_between(std::size_t a, std::size_t b) const {
    return term_of(apart_[a * count() + b]);
  }

 private:
  /// So a cluster of three samples is likely to fill a few panels.
  static constexpr std::size_t rows_to_a_sample = 24;

  /// The middle of the points, then the given rows. The middle is each column's median of three
  /// medians of three, which no outlier moves.
  template <class Scalar>
  static point_block with_middle(matrix_view<Scalar> points, std::span<const point_index> sample,
                                 std::span<const point_index> rows) {
    const Scalar* nine[9];
    for (std::size_t i = 0; i < 9; ++i) nine[i] = points.row(sample[i * sample.size() / 9]).data();
    const auto median = [](Scalar a, Scalar b, Scalar c) {
      const Scalar low = a < b ? a : b;
      const Scalar high = a > b ? a : b;
      const Scalar capped = c < high ? c : high;
      return capped > low ? capped : low;
    };
    matrix<Scalar> centers(1 + rows.size(), points.columns());
    Scalar* middle = centers.data();
    for_each_fast(points.columns(), [&](std::size_t c) {
      middle[c] = median(median(nine[0][c], nine[3][c], nine[6][c]),
                         median(nine[1][c], nine[4][c], nine[7][c]),
                         median(nine[2][c], nine[5][c], nine[8][c]));
    });
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::ranges::copy(points.row(rows[i]), centers.row(1 + i).begin());
    return point_block(std::move(centers));
  }

  static double scale_for(std::span<const double> offsets) {
    double exponents = 0;
    double count = 0;
    for (const double offset : offsets) {
      if (offset == 0) continue;
      exponents += std::ilogb(offset);
      ++count;
    }
    return std::exp2(-std::round(exponents / std::max(count, 1.0)));
  }

  /// Again and again, takes the sample that the most others are much nearer to than to any centre.
  static std::vector<point_index> find_clusters(std::span<const point_index> sample,
                                                const buffer<double>& table,
                                                std::vector<double>& to_center) {
    constexpr double much_nearer = 0.3;
    const std::size_t size = sample.size();
    std::vector<point_index> clusters;
    while (clusters.size() + 1 < most) {
      std::size_t best = size;
      std::size_t best_members = std::max<std::size_t>(3, size / (2 * most)) - 1;
      for (std::size_t i = 0; i < size; ++i) {
        std::size_t members = 0;
        for (std::size_t j = 0; j < size; ++j)
          members += table[i * size + j] < much_nearer * to_center[j] ? 1 : 0;
        if (members <= best_members) continue;
        best = i;
        best_members = members;
      }
      if (best == size) break;
      clusters.push_back(sample[best]);
      for (std::size_t j = 0; j < size; ++j)
        to_center[j] = std::min(to_center[j], table[best * size + j]);
    }
    return clusters;
  }

  point_block centers_;
  double scale_ = 1;
  buffer<double> apart_;
};

}  // namespace graphdim::detail
