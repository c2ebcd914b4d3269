#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/principal_components.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <span>
#include <vector>

#define GRAPHDIM_KERNEL_FILE "graphdim/statistics/detail/bend_sums.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// A patch of points, described along its principal axes from the widest to the thinnest. Entry j
/// of each curve is about axis j. A curve ends where the patch is too small to measure it.
struct patch_shape {
  std::vector<double> variance;
  /// The squared score of the patch's centre: near 0 along the manifold, and near 1 in noise.
  std::vector<double> offset;
  /// How far the axis is a quadratic function of the wider ones, which is what curvature looks
  /// like.
  std::vector<double> bend;
  /// The variance of the squared length over axes 0 to j: 1 for a Gaussian, 0 for a sphere.
  std::vector<double> shell;
  /// The variance left in the thinner axes by the best quadratic function of axes 0 to j.
  std::vector<double> residual;
};

// The three curves take standardised scores, with a row for each axis.

/// The squared third moments of each axis with pairs of wider axes, summed over pairs of points.
/// Leaving out each point's pair with itself removes what sampling alone would add.
inline std::vector<double> bend_curve(const matrix<double>& scores, const run_options& run) {
  const std::size_t count = scores.columns();
  matrix<float> padded(scores.rows(), round_up(count, 16));
  for (std::size_t axis = 0; axis < scores.rows(); ++axis)
    for (std::size_t i = 0; i < count; ++i) padded(axis, i) = static_cast<float>(scores(axis, i));
  matrix<float> sums(padded.rows(), padded.columns());
  GRAPHDIM_KERNEL(run, add_bend_sums)(padded.view(), sums.data());

  std::vector<double> lengths(count);
  std::vector<double> curve(scores.rows());
  for (std::size_t axis = 0; axis < curve.size(); ++axis) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double square = scores(axis, i) * scores(axis, i);
      sum += sums(axis, i) - square * lengths[i] * lengths[i];
      lengths[i] += square;
    }
    curve[axis] = sum / real(count * count);
  }
  return curve;
}

inline std::vector<double> shell_curve(const matrix<double>& scores) {
  std::vector<double> excess(scores.columns());
  std::vector<double> curve(scores.rows());
  for (std::size_t axis = 0; axis < curve.size(); ++axis) {
    for_each_fast(excess.size(), [sum = excess.data(), y = scores.row(axis)](std::size_t i) {
      sum[i] += y[i] * y[i] - 1;
    });
    curve[axis] = dot_product(excess.data(), excess.data(), excess.size()) /
                  real(2 * (axis + 1) * excess.size());
  }
  return curve;
}

/// Adds the monomials of one axis at a time to an orthonormal basis, while they number at most
/// 60% of the points.
inline std::vector<double> residual_curve(const matrix<double>& scores,
                                          std::span<const double> variance,
                                          const run_options& run) {
  const std::size_t count = scores.columns();
  const std::size_t axes = scores.rows();
  const buffer<double> basis(count * count);
  std::fill_n(basis.data(), count, 1 / std::sqrt(real(count)));
  std::size_t terms = 1;
  const auto add_term = [&](std::size_t axis, const double* times) {
    double* term = &basis[terms * count];
    std::ranges::copy(scores.row(axis), term);
    if (times) for_each_fast(count, [=](std::size_t i) { term[i] *= times[i]; });
    if (orthonormalize_row<double>({basis.data(), terms, count}, {term, count}) > 1e-5) ++terms;
  };
  std::vector<std::size_t> terms_up_to;  // each axis
  for (std::size_t axis = 0; axis < axes && 10 * (terms + axis + 2) <= 6 * count; ++axis) {
    add_term(axis, nullptr);
    for (std::size_t other = 0; other <= axis; ++other) add_term(axis, scores.row(other).data());
    terms_up_to.push_back(terms);
  }
  if (terms_up_to.empty()) return {};

  const matrix<double> overlaps = row_products({basis.data(), terms, count}, scores.view(), run);
  std::vector<double> explained(axes);
  std::vector<double> curve(terms_up_to.size());
  for (std::size_t axis = 0, term = 1; axis < curve.size(); ++axis) {
    for (; term < terms_up_to[axis]; ++term)
      for (std::size_t c = axis + 1; c < axes; ++c)
        explained[c] += overlaps(term, c) * overlaps(term, c);
    double left = 0;
    for (std::size_t c = axis + 1; c < variance.size(); ++c)
      left += variance[c] * (c < axes ? 1 - explained[c] / real(count) : 1);
    curve[axis] = std::max(left, 0.0) * real(count) / real(count - term);
  }
  return curve;
}

/// The shape of a patch whose first row is its centre, in detail along its `max_axes` widest axes.
inline patch_shape measure_patch(const point_block& points, std::size_t max_axes,
                                 const run_options& run) {
  const principal_components axes(points, run);
  const std::size_t detailed = std::min(max_axes, axes.variances().size());
  matrix<double> scores = transposed(axes.project(detailed, points.rows(), run).view());
  std::vector<double> offset(detailed);
  for (std::size_t axis = 0; axis < detailed; ++axis) {
    const double gain = 1 / std::sqrt(axes.variances()[axis]);
    for (double& score : scores.row(axis)) score *= gain;
    offset[axis] = scores(axis, 0) * scores(axis, 0);
  }
  return {axes.variances(), std::move(offset), bend_curve(scores, run), shell_curve(scores),
          residual_curve(scores, axes.variances(), run)};
}

}  // namespace graphdim::detail
