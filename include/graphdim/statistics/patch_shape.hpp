#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/principal_components.hpp>
#include <span>
#include <vector>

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

/// The squared third moments of each axis with pairs of wider axes, summed through the Gram matrix.
/// Leaving out its diagonal removes what sampling alone would add.
inline std::vector<double> bend_curve(const Eigen::MatrixXd& scores) {
  const Eigen::ArrayXXf y = scores.cast<float>();
  const Eigen::Index count = y.rows();
  Eigen::ArrayXXf gram = Eigen::ArrayXXf::Zero(count, count);
  std::vector<double> curve;
  for (Eigen::Index axis = 0; axis < y.cols(); ++axis) {
    double sum = 0;
    for (Eigen::Index i = 1; i < count; ++i) {
      auto products = gram.col(i).head(i);
      const auto earlier = y.col(axis).head(i);
      sum += y(i, axis) * (products.square() * earlier).sum();
      products += y(i, axis) * earlier;
    }
    curve.push_back(2 * sum / static_cast<double>(count * count));
  }
  return curve;
}

inline std::vector<double> shell_curve(const Eigen::MatrixXd& scores) {
  Eigen::ArrayXd excess = Eigen::ArrayXd::Zero(scores.rows());
  std::vector<double> curve;
  for (Eigen::Index axis = 0; axis < scores.cols(); ++axis) {
    excess += scores.col(axis).array().square() - 1;
    curve.push_back(excess.square().mean() / (2 * static_cast<double>(axis + 1)));
  }
  return curve;
}

/// Adds the monomials of one axis at a time to an orthonormal basis, while they number at most
/// 60% of the points.
inline std::vector<double> residual_curve(const Eigen::MatrixXd& scores,
                                          std::span<const double> variance) {
  const Eigen::Index count = scores.rows();
  Eigen::MatrixXd basis(count, count);
  basis.col(0).setConstant(1 / std::sqrt(static_cast<double>(count)));
  Eigen::Index terms = 1;
  Eigen::VectorXd explained = Eigen::VectorXd::Zero(scores.cols());
  const auto length = static_cast<std::size_t>(count);
  const auto add_term = [&](Eigen::VectorXd term) {
    const matrix_view<double> earlier(basis.data(), static_cast<std::size_t>(terms), length);
    if (orthonormalize_row<double>(earlier, {term.data(), length}) <= 1e-5) return;
    basis.col(terms++) = term;
    for (Eigen::Index c = 0; c < scores.cols(); ++c) {
      const double overlap = dot_product(scores.col(c).data(), term.data(), length);
      explained(c) += overlap * overlap / static_cast<double>(count);
    }
  };

  std::vector<double> curve;
  for (Eigen::Index axis = 0; axis < scores.cols() && 10 * (terms + axis + 2) <= 6 * count;
       ++axis) {
    add_term(scores.col(axis));
    for (Eigen::Index other = 0; other <= axis; ++other)
      add_term(scores.col(axis).cwiseProduct(scores.col(other)));
    double left = 0;
    for (auto c = axis + 1; c < std::ssize(variance); ++c)
      left += variance[static_cast<std::size_t>(c)] * (c < scores.cols() ? 1 - explained(c) : 1);
    curve.push_back(std::max(left, 0.0) * static_cast<double>(count) /
                    static_cast<double>(count - terms));
  }
  return curve;
}

/// The shape of a patch whose first row is its centre, in detail along its `max_axes` widest axes.
inline patch_shape measure_patch(matrix<double> points, std::size_t max_axes,
                                 const run_options& run) {
  principal_components axes(std::move(points), /*with_directions=*/true, run);
  patch_shape shape{axes.variances(), {}, {}, {}, {}};
  const std::size_t detailed = std::min(max_axes, shape.variance.size());
  const matrix<double> projected = axes.project(detailed, run);
  Eigen::MatrixXd scores(projected.rows(), detailed);
  for (std::size_t axis = 0; axis < detailed; ++axis) {
    const double spread = std::sqrt(shape.variance[axis]);
    double* column = scores.data() + axis * projected.rows();
    for (std::size_t i = 0; i < projected.rows(); ++i) column[i] = projected(i, axis) / spread;
    shape.offset.push_back(column[0] * column[0]);
  }
  shape.bend = bend_curve(scores);
  shape.shell = shell_curve(scores);
  shape.residual = residual_curve(scores, shape.variance);
  return shape;
}

}  // namespace graphdim::detail
