#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/statistics/compare/row_view.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A block of points as one *anchor* sees them. With a and x for their rough coordinates, a point
/// is surely nearer than some distance if `highs - 2 a.x` is below `nearer`, and surely farther if
/// `lows - 2 a.x` is above `farther`.
struct rough_block {
  const float *products, *lows, *highs;
  const std::int32_t* copies;
  std::size_t size;  ///< A multiple of `rough_step`.
  float nearer, farther;
};

inline constexpr std::size_t rough_step = 16;

}  // namespace graphdim::detail

#define GRAPHDIM_KERNEL_FILE "graphdim/statistics/compare/rank_kernel.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// Ranks rows by their distance from others, exactly, a block of pairs at a time. Euclidean pairs
/// are first judged by a matrix product in float, and measured only if that leaves a doubt.
class rank_counter {
 public:
  /// Anchors to a call of `ranks`: enough to repay a pass over the points.
  static constexpr std::size_t most_anchors = 192;

  rank_counter(const row_view& view, const run_options& run)
      : view_(view), data_(view.data()), copies_(padded_size()) {
    for (std::size_t i = 0; i < data_.size(); ++i)
      copies_[i] = static_cast<std::int32_t>(view.places_of(i).size());
    // Sparse points are made dense for the products only up to a gigabyte.
    const bool fits = data_.given_columns().has_value() ||
                      data_.size() * data_.origin().varying_columns.size() <= std::size_t{1} << 28U;
    if (data_.offers().coordinates && data_.size() > 1 && fits)
      make_rough(data_.coordinates(), run);
  }

  /// Entry (i, j) is the rank of the place `targets(i, j)` as seen from the place `first + i`,
  /// which does not count itself. The nearest has rank 1, and tied rows share their mean rank.
  matrix<double> ranks(std::size_t first, const matrix<point_index>& targets,
                       const run_options& run) const {
    std::vector<point_index> anchors(targets.rows());
    matrix<double> lengths(targets.rows(), targets.columns());
    matrix<double> counts(targets.rows(), targets.columns());
    for (std::size_t i = 0; i < anchors.size(); ++i) {
      anchors[i] = view_.point_at(first + i);
      for (std::size_t j = 0; j < targets.columns(); ++j) {
        lengths(i, j) = distance(anchors[i], view_.point_at(targets(i, j)));
        // The count of all rows takes in the anchor, and half of the target.
        counts(i, j) = lengths(i, j) > 0 ? -0.5 : 0;
      }
    }
    rough_.rows() > 0 ? count_by_products(anchors, lengths, counts, run)
                      : count_by_distances(anchors, lengths, counts, run);
    return counts;
  }

 private:
  static constexpr std::size_t block_size = 512;

  std::size_t padded_size() const { return (data_.size() / rough_step + 1) * rough_step; }
  double distance(std::size_t i, std::size_t j) const { return i == j ? 0 : data_.distance(i, j); }

  /// What a point adds to a count: its copies if it is nearer, and half of them if it ties.
  double weight(std::size_t point, double distance, double length) const {
    return copies_[point] * ((distance < length ? 0.5 : 0) + (distance <= length ? 0.5 : 0));
  }

  void count_by_distances(std::span<const point_index> anchors, const matrix<double>& lengths,
                          matrix<double>& counts, const run_options& run) const {
    std::vector<double> distances(anchors.size() * block_size);
    std::vector<point_index> block;
    for (std::size_t first = 0; first < data_.size(); first += block_size) {
      block.resize(std::min(block_size, data_.size() - first));
      std::iota(block.begin(), block.end(), static_cast<point_index>(first));
      data_.space()->distances(anchors, block, distances.data(), run);
      for (std::size_t i = 0; i < anchors.size(); ++i) {
        for (std::size_t j = 0; j < lengths.columns(); ++j) {
          double count = 0;
          for (std::size_t p = 0; p < block.size(); ++p)
            count += weight(first + p, distances[i * block.size() + p], lengths(i, j));
          counts(i, j) += count;
        }
      }
    }
  }

  void count_by_products(std::span<const point_index> anchors, const matrix<double>& lengths,
                         matrix<double>& counts, const run_options& run) const {
    const auto count_nearer = GRAPHDIM_KERNEL(run, count_surely_nearer);
    matrix<float> from(anchors.size(), rough_.columns());
    for (std::size_t i = 0; i < anchors.size(); ++i)
      std::ranges::copy(rough_.row(anchors[i]), from.row(i).begin());
    std::vector<point_index> doubts(block_size);
    for (std::size_t first = 0; first < rough_.rows(); first += block_size) {
      const std::size_t size = std::min(block_size, rough_.rows() - first);
      const matrix<float> products =
          row_products(from.view(), {rough_.row(first).data(), size, rough_.columns()}, run);
      for (std::size_t i = 0; i < anchors.size(); ++i) {
        for (std::size_t j = 0; j < lengths.columns(); ++j) {
          const double square = std::pow(lengths(i, j) * scale_, 2);
          const rough_block block{products.row(i).data(),
                                  &lows_[first],
                                  &highs_[first],
                                  &copies_[first],
                                  size,
                                  static_cast<float>(square * (1 - error_) - highs_[anchors[i]]),
                                  static_cast<float>(square * (1 + error_) - lows_[anchors[i]])};
          const auto [nearer, doubted] = count_nearer(block, doubts.data());
          counts(i, j) += nearer;
          for (const point_index offset : std::span(doubts).first(doubted)) {
            const std::size_t point = first + offset;
            if (point < data_.size())
              counts(i, j) += weight(point, distance(anchors[i], point), lengths(i, j));
          }
        }
      }
    }
  }

  /// Centres on medians, so that a far row does not cost the others their digits. Scales by the
  /// farthest, so that nothing overflows.
  void make_rough(const point_block& points, const run_options& run) {
    constexpr std::size_t sampled = 63;
    constexpr double longest = 0x1p50;
    constexpr double underflow = 0x1p-100;
    const std::size_t columns = points.columns();
    std::vector<double> center(columns);
    std::vector<double> values(std::min(sampled, points.rows()));
    for (std::size_t c = 0; c < columns; ++c) {
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = points(i, c);
      center[c] = ranked(values, 0.5);
    }
    // Each term of a sum in float can lose a part in 2^24, and so can a few steps around the sum.
    error_ = 0x1p-24 * real(columns + 16) / (1 - std::min(0.99, 0x1p-24 * real(columns)));
    rough_ = {padded_size(), columns};
    lows_.assign(padded_size(), HUGE_VALF);  // the padding is farther than anything
    highs_ = lows_;
    points.visit([&](auto view) {
      double reach = 0;
      for (std::size_t i = 0; i < view.rows(); ++i)
        for (std::size_t c = 0; c < columns; ++c)
          reach = std::max(reach, std::abs(view(i, c) - center[c]));
      scale_ = longest / (reach * std::sqrt(real(columns)));
      parallel_for(view.rows(), rows_per_chunk(columns), run, "reading", [&](std::size_t i) {
        double square = 0;
        for (std::size_t c = 0; c < columns; ++c) {
          const double x = (view(i, c) - center[c]) * scale_;
          rough_(i, c) = static_cast<float>(x);
          square += x * x;
        }
        lows_[i] = static_cast<float>(square * (1 - error_) - underflow);
        highs_[i] = static_cast<float>(square * (1 + error_) + underflow);
      });
    });
  }

  const row_view& view_;
  const dataset& data_;
  std::vector<std::int32_t> copies_;
  matrix<float> rough_;              ///< Empty without Euclidean coordinates.
  std::vector<float> lows_, highs_;  ///< Each point's squared length, less and plus its error.
  double scale_ = 1;
  double error_ = 0;
};

}  // namespace graphdim::detail
