#pragma once

// The templates that are slowest to compile. The project's own programs force-include this header
// and link one copy, where a user's program compiles them itself.

#include <graphdim/graph/detail/euclidean_search.hpp>
#include <graphdim/graph/detail/products.hpp>
#include <graphdim/statistics/symmetric_eigen.hpp>

#define GRAPHDIM_SEARCH_INSTANCES(LINKAGE, Scalar)                                            \
  LINKAGE neighbor_graph euclidean_neighbors(matrix_view<Scalar>, const matrix_view<Scalar>*, \
                                             std::size_t, const run_options&);                \
  LINKAGE matrix<Scalar> row_products(matrix_view<Scalar>, matrix_view<Scalar>,               \
                                      const run_options&);                                    \
  LINKAGE spanning_tree euclidean_tree(matrix_view<Scalar>, const neighbor_graph*,            \
                                       const run_options&)

namespace graphdim::detail {

GRAPHDIM_SEARCH_INSTANCES(extern template, float);
GRAPHDIM_SEARCH_INSTANCES(extern template, double);
extern template eigen_decomposition<double> symmetric_eigen(const Eigen::MatrixXd&, bool);

}  // namespace graphdim::detail
