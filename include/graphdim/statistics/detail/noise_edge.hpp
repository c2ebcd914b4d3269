#pragma once

#include <cmath>

// How large the eigenvalues of pure noise get.

namespace graphdim::detail {

/// Where the eigenvalues of the covariance of unit noise end (Marchenko and Pastur, 1967).
inline double bulk_edge(double rows, double columns) {
  return std::pow(1 + std::sqrt(columns / rows), 2);
}

}  // namespace graphdim::detail
