#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/principal_components.hpp>
#include <graphdim/statistics/summaries.hpp>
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
  /// The centred points, without the axes that hold nothing or only noise.
  matrix<double> points;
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

inline double floor_shell(const matrix<double>& centered, const matrix<double>& projected,
                          std::size_t head, std::size_t tail) {
  std::vector<double> energy(centered.rows());
  for (std::size_t i = 0; i < energy.size(); ++i)
    energy[i] = squared_length(centered.row(i)) - squared_length(projected.row(i).first(head));
  const double usual = mean(energy);
  return usual > 0 ? std::pow(spread(energy) / usual, 2) * real(tail) / 2 : 1;
}

/// A floor is removed if it is thin and has noise's spread of lengths, which a small sphere or
/// torus lacks. One of its axes stays, so that patches still show how thick the noise is.
inline linear_view view_linearly(matrix<double> points, const run_options& run) {
  constexpr std::size_t cheap_rank = 64;
  const std::size_t columns = points.columns();
  principal_components axes(std::move(points), columns <= cheap_rank, run);
  linear_view view{.variances = axes.variances(), .floor = {}, .points = {}};
  const std::size_t rank = view.variances.size();
  view.rank_is_known = rank + 1 < axes.fitted_rows() || rank == columns;
  view.bound = view.rank_is_known ? rank : columns;

  noise_floor& floor = view.floor = find_floor(view.variances, axes.fitted_rows(), view.bound);
  const std::size_t head = rank - floor.axes;
  const bool thin = head >= 1 && floor.axes >= std::max<std::size_t>(3, head / 2) &&
                    view.variances[head] < 0.05 * view.variances[0];
  if (thin || rank <= cheap_rank) {
    view.points = axes.project(head + 1, run);
    floor.shell = floor_shell(axes.centered(), view.points, head, view.bound - head);
    floor.removed = thin && floor.shell > 0.2 && floor.shell < 3;
  }
  if (floor.removed) return view;
  const bool worth_projecting =
      view.bound < columns && (columns <= 2 * cheap_rank || 3 * rank <= 2 * columns);
  view.points = worth_projecting ? axes.project(rank, run) : std::move(axes).centered();
  return view;
}

}  // namespace graphdim::detail::joint
