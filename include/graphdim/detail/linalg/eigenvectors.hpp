#pragma once

#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <graphdim/points/matrix.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Eigenvalues below this share of the largest are rounding error.
inline constexpr double spectrum_floor = 1e-12;

/// The eigenvalues from largest to smallest and, if asked for, an eigenvector in each row.
inline std::pair<std::vector<double>, matrix<double>> eigen_rows(
    const matrix<double>& symmetric, bool with_vectors, const run_options& run = {.threads = 1}) {
  const symmetric_eigen solved(symmetric.view(), run);
  return {solved.values(), with_vectors ? solved.vectors(symmetric.rows(), run) : matrix<double>()};
}

inline std::vector<double> eigenvalues_of(const matrix<double>& symmetric,
                                          const run_options& run = {.threads = 1}) {
  return eigen_rows(symmetric, false, run).first;
}

}  // namespace graphdim::detail
