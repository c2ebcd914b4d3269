#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/inputs/detail/pairwise_search.hpp>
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
      : distance_(distance), rows_(rows), squares_(rows.size()) {
    for (std::size_t i = 0; i < rows.size(); ++i) squares_[i] = squared_distance(0, i);
    left_ = squares_;
    extent_ = rows.empty() ? 0 : std::ranges::max(squares_);
    std::vector<double> pivots;
    while (extent_ > 0 && axes_.size() < most_recovered_columns) {
      const auto pivot = static_cast<std::size_t>(std::ranges::max_element(left_) - left_.begin());
      if (left_[pivot] <= std::max(4 * noise(), 1e-13 * extent_)) break;
      pivots.push_back(left_[pivot]);
      add_axis(pivot, run);
    }
    while (!axes_.empty() && pivots[axes_.size() - 1] <= 8 * noise()) axes_.pop_back();
  }

  /// False if some squared length came out further below zero than rounding explains.
  bool is_consistent() const { return noise() <= 2e-3 * extent_; }

  matrix<double> coordinates() const {
    matrix<double> points(rows_.size(), std::max<std::size_t>(axes_.size(), 1));
    for (std::size_t i = 0; i < points.rows(); ++i)
      for (std::size_t c = 0; c < axes_.size(); ++c) points(i, c) = axes_[c][i];
    return points;
  }

 private:
  double squared_distance(std::size_t i, std::size_t j) const {
    const double d = distance_(rows_[i], rows_[j]);
    return d * d;
  }

  double noise() const { return left_.empty() ? 0 : std::max(0.0, -std::ranges::min(left_)); }

  void add_axis(std::size_t pivot, const run_options& run) {
    const double height = std::sqrt(left_[pivot]);
    std::vector<double> axis(rows_.size());
    parallel_chunks(axis.size(), 1024, run, "recovering coordinates", [&](chunk share) {
      const auto count = static_cast<Eigen::Index>(share.end - share.begin);
      for (std::size_t i = share.begin; i < share.end; ++i)
        axis[i] = (squares_[i] + squares_[pivot] - squared_distance(pivot, i)) / 2;
      Eigen::Map<Eigen::ArrayXd> part(&axis[share.begin], count);
      for (const std::vector<double>& earlier : axes_)
        part -= earlier[pivot] * Eigen::Map<const Eigen::ArrayXd>(&earlier[share.begin], count);
      for (std::size_t i = share.begin; i < share.end; ++i) {
        axis[i] /= height;
        left_[i] -= axis[i] * axis[i];
      }
    });
    axes_.push_back(std::move(axis));
  }

  const row_distance& distance_;
  std::span<const point_index> rows_;
  std::vector<double> squares_;  ///< Each point's squared distance from the first.
  std::vector<double> left_;     ///< What the axes so far leave of that.
  double extent_ = 0;
  std::vector<std::vector<double>> axes_;
};

/// Whether coordinates give these distances back, the short ones too. `graph` is the rows' own.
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
