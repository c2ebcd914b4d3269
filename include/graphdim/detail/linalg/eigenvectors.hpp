#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/matrix.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Eigenvalues below this share of the largest are rounding error.
inline constexpr double spectrum_floor = 1e-12;

/// The eigenvalues from largest to smallest and, if asked for, an eigenvector in each row.
GRAPHDIM_INLINE std::pair<std::vector<double>, matrix<double>> eigen_rows(
    const matrix<double>& symmetric, bool with_vectors);

inline std::vector<double> eigenvalues_of(const matrix<double>& symmetric) {
  return eigen_rows(symmetric, false).first;
}

/// At least the first `count` eigenvectors, which must have positive eigenvalues. A few of a large
/// matrix come from subspace iteration, which is close only if the next eigenvalue is well below.
GRAPHDIM_INLINE matrix<double> leading_eigenvectors(const matrix<double>& symmetric,
                                                    std::size_t count, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/eigenvectors.ipp>
#endif
