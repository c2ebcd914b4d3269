#pragma once

#include <Eigen/Core>
#include <Eigen/Eigenvalues>

namespace graphdim::detail {

template <class Scalar>
struct eigen_decomposition {
  Eigen::VectorX<Scalar> values;   ///< From largest to smallest.
  Eigen::MatrixX<Scalar> vectors;  ///< One a column; empty unless asked for.
};

/// Reads the lower triangle. Eigen's solver is slow to compile, so this is its only use.
template <class Scalar>
eigen_decomposition<Scalar> symmetric_eigen(const Eigen::MatrixX<Scalar>& matrix,
                                            bool with_vectors) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixX<Scalar>> solver(
      matrix, with_vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  eigen_decomposition<Scalar> result{solver.eigenvalues().reverse(), {}};
  if (with_vectors) result.vectors = solver.eigenvectors().rowwise().reverse();
  return result;
}

}  // namespace graphdim::detail
