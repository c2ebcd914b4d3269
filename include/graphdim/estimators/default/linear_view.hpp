#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/principal_components.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace graphdim::detail::joint {

/// The thinnest principal axes, as many as have the spectrum of isotropic noise.
struct noise_floor {
  std::size_t axes = 0;
  double variance = 0;  ///< In each coordinate.
  /// The variance of the squared length in those axes, over a Gaussian's; 1 if not measured.
  double shell = 1;
  bool removed = false;
};

/// What principal components say about the whole cloud.
struct linear_view {
  std::vector<double> variances;
  /// The dimension cannot exceed this: the rank, or the columns if the rows limit the rank.
  std::size_t bound = 0;
  bool rank_is_known = false;
  noise_floor floor;
  std::shared_ptr<const principal_components> axes;
  /// The points without the axes that hold nothing or only noise.
  point_block points;
  /// Their columns, or the caller's if `points` are only a shorter way to write wide rows.
  std::size_t columns = 0;
};

/// The longest tail of the spectrum that fits between Marchenko and Pastur's edges.
inline noise_floor find_floor(const std::vector<double>& variances, std::size_t rows,
                              std::size_t bound) {
  double tail = std::accumulate(variances.begin(), variances.end(), 0.0);
  for (std::size_t head = 0;; tail -= variances[head++]) {
    const std::size_t axes = variances.size() - head;
    const double usual = std::max(tail / real(axes), variances.back());
    const double long_side = real(std::max(rows - 1, bound) - head);
    const double root = std::sqrt(real(axes) / long_side);
    const double slack = 1.1 + 1.5 / std::sqrt(long_side);
    const bool flat = variances[head] <= usual * (1 + root) * (1 + root) * slack &&
                      variances.back() >= usual * (1 - root) * (1 - root) / slack;
    if (flat || axes == 1) return {axes, usual * real(axes) / real(bound - head)};
  }
}

/// Each point's squared length outside the first `head` of its scores.
inline std::vector<double> squares_past(std::size_t head, std::vector<double> squared_lengths,
                                        const matrix<double>& scores) {
  for (std::size_t i = 0; i < scores.rows(); ++i)
    squared_lengths[i] -= squared_length(scores.row(i).first(head));
  return squared_lengths;
}

/// From the points' squared lengths in the `tail` axes of the floor.
inline double floor_shell(std::span<const double> energy, std::size_t tail) {
  const double usual = mean(energy);
  return usual > 0 ? std::pow(spread(energy) / usual, 2) * real(tail) / 2 : 1;
}

/// A floor is removed if it is thin and has noise's spread of lengths, which a small sphere or
/// torus lacks. One of its axes stays, so that patches still show how thick the noise is.
inline linear_view view_linearly(const point_block& points, const run_options& run) {
  constexpr std::size_t cheap_rank = 64;
  const std::size_t rows = points.rows();
  const std::size_t columns = points.columns();
  linear_view view;
  view.axes = std::make_shared<const principal_components>(points, run);
  const principal_components& axes = *view.axes;
  view.variances = axes.variances();
  const std::size_t rank = view.variances.size();
  view.rank_is_known = rank + 1 < axes.fitted_rows() || rank == columns;
  view.bound = view.rank_is_known ? rank : columns;

  noise_floor& floor = view.floor = find_floor(view.variances, axes.fitted_rows(), view.bound);
  const std::size_t head = rank - floor.axes;
  const bool thin = head >= 1 && floor.axes >= std::max<std::size_t>(3, head / 2) &&
                    view.variances[head] < 0.05 * view.variances[0];
  if (thin || rank <= cheap_rank) {
    matrix<double> scores = axes.project(head + 1, rows, run);
    floor.shell =
        floor_shell(squares_past(head, axes.squared_lengths(rows, run), scores), view.bound - head);
    floor.removed = thin && floor.shell > 0.2 && floor.shell < 3;
    if (floor.removed) view.points = point_block(std::move(scores));
  }
  if (!floor.removed) {
    const bool is_shorter = 3 * rank <= 2 * columns;
    const bool projects = view.bound < columns ? is_shorter || columns <= 2 * cheap_rank
                                               : is_shorter && axes.fitted_rows() == rows;
    view.points = projects ? point_block(axes.project(rank, rows, run)) : points;
  }
  view.columns = floor.removed || view.rank_is_known ? view.points.columns() : columns;
  return view;
}

}  // namespace graphdim::detail::joint
