#pragma once

#include <Eigen/Core>
#include <graphdim/core/config.hpp>

namespace graphdim::detail {

template <class Scalar>
struct eigen_decomposition {
  Eigen::VectorX<Scalar> values;   ///< From largest to smallest.
  Eigen::MatrixX<Scalar> vectors;  ///< One a column; empty unless asked for.
};

/// Reads the lower triangle.
template <class Scalar>
eigen_decomposition<Scalar> symmetric_eigen(const Eigen::MatrixX<Scalar>& matrix,
                                            bool with_vectors);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/symmetric_eigen.ipp>
#endif
