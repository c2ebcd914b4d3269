#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/pivoted_cholesky.hpp>
#include <graphdim/detail/search/pairwise/pairwise_searcher.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Points that need more axes are projected on this many.
inline constexpr std::size_t most_recovered_columns = 1024;

/// Coordinates from distances, by a pivoted Cholesky factorisation of the inner products about the
/// first row. It reads one line of distances for each axis, and stops at the distances' own noise.
class coordinate_recovery {
 public:
  coordinate_recovery(const row_distance& distance, std::span<const point_index> rows,
                      const run_options& run)
      : distance_(distance), rows_(rows), squares_(squares_from(0, run)), factor_(squares_) {
    extent_ = rows.empty() ? 0 : std::ranges::max(squares_);
    std::vector<double> pivots;
    while (extent_ > 0 && pivots.size() < most_recovered_columns) {
      const std::size_t pivot = factor_.pivot();
      if (factor_.residuals()[pivot] <= std::max(4 * noise(), own_rounding * extent_)) break;
      pivots.push_back(factor_.residuals()[pivot]);
      add_axis(pivot, run);
    }
    // The noise shows in full only at the end, and may then cover the last axes.
    while (!pivots.empty() && pivots.back() <= 8 * noise()) pivots.pop_back();
    axes_ = pivots.size();
  }

  /// False if some squared length came out further below zero than rounding explains.
  bool is_consistent() const { return noise() <= largest_noise * extent_; }

  matrix<double> coordinates() const {
    matrix<double> points(rows_.size(), std::max<std::size_t>(axes_, 1));
    for (std::size_t i = 0; i < points.rows(); ++i)
      for (std::size_t c = 0; c < axes_; ++c) points(i, c) = factor_.rows()[c][i];
    return points;
  }

 private:
  // Both are shares of the squared extent.
  static constexpr double own_rounding = 1e-13;
  static constexpr double largest_noise = 2e-3;  ///< Passes a matrix saved with 6 digits.

  static constexpr std::size_t grain = 1024;
  static constexpr const char* stage = "recovering coordinates";

  std::vector<double> squares_from(std::size_t point, const run_options& run) const {
    std::vector<double> squares(rows_.size());
    parallel_for(squares.size(), grain, run, stage, [&](std::size_t i) {
      const double length = distance_(rows_[point], rows_[i]);
      squares[i] = length * length;
    });
    return squares;
  }

  /// A residual is a squared length, so only noise takes it below zero.
  double noise() const {
    return rows_.empty() ? 0 : std::max(0.0, -std::ranges::min(factor_.residuals()));
  }

  void add_axis(std::size_t pivot, const run_options& run) {
    std::vector<double> products = squares_from(pivot, run);
    for (std::size_t i = 0; i < products.size(); ++i)  // the law of cosines
      products[i] = (squares_[i] + squares_[pivot] - products[i]) / 2;
    factor_.add_row(pivot, std::move(products), [&](const auto& work) {
      parallel_chunks(rows_.size(), grain, run, stage,
                      [&](loop_chunk part) { work(part.begin, part.end); });
    });
  }

  const row_distance& distance_;
  std::span<const point_index> rows_;
  std::vector<double> squares_;  ///< Each point's squared distance from the first.
  pivoted_cholesky factor_;      ///< Its rows are the axes.
  double extent_ = 0;
  std::size_t axes_ = 0;  ///< How many of them stand above the noise.
};

/// Whether coordinates give these distances back, the short ones too: to within 2% for nine
/// points in ten. `graph` is the rows' own.
inline bool is_euclidean(const row_distance& distance, std::span<const point_index> rows,
                         const neighbor_graph& graph, const run_options& run) {
  const coordinate_recovery recovery(distance, rows, run);
  if (!recovery.is_consistent()) return false;
  const matrix<double> points = recovery.coordinates();
  std::size_t distorted = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double recovered =
        euclidean_distance(points.row(i), points.row(graph.neighbors(i).back()));
    distorted += std::abs(recovered / graph.distances(i).back() - 1) > 0.02 ? 1U : 0U;
  }
  return 10 * distorted <= rows.size();
}

}  // namespace graphdim::detail
