#pragma once

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>

namespace graphdim::detail {

// It calls the two halves of Eigen's solver and joins them itself,
// because the solver's own join compiles Eigen's blocked matrix products: 5 s in every build.
template <class Scalar>
eigen_decomposition<Scalar> symmetric_eigen(const Eigen::MatrixX<Scalar>& matrix,
                                            bool with_vectors) {
  using square = Eigen::MatrixX<Scalar>;
  const Eigen::Index order = matrix.rows();
  // The solver's test of convergence expects entries near 1.
  Scalar scale = 0;
  for (Eigen::Index c = 0; c < order; ++c)
    for (Eigen::Index r = c; r < order; ++r) scale = std::max(scale, std::abs(matrix(r, c)));
  if (scale == 0) scale = 1;

  const Eigen::Tridiagonalization<square> reduced(matrix / scale);
  Eigen::SelfAdjointEigenSolver<square> solver;
  solver.computeFromTridiagonal(reduced.diagonal(), reduced.subDiagonal(),
                                with_vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  eigen_decomposition<Scalar> result{scale * solver.eigenvalues().reverse(), {}};
  if (!with_vectors) return result;

  result.vectors = solver.eigenvectors().rowwise().reverse();
  const Eigen::VectorX<Scalar> weights = reduced.householderCoefficients();
  for (Eigen::Index i = order - 2; i >= 0; --i) {
    Eigen::VectorX<Scalar> normal = reduced.packedMatrix().col(i).tail(order - 1 - i);
    normal(0) = 1;
    for (Eigen::Index c = 0; c < order; ++c) {
      auto part = result.vectors.col(c).tail(normal.size());
      part -= weights(i) * normal.dot(part) * normal;
    }
  }
  return result;
}

}  // namespace graphdim::detail
