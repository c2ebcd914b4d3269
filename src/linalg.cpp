#include <graphdim/detail/linalg/eigenvectors.ipp>
#include <graphdim/detail/linalg/products.ipp>
#include <graphdim/detail/linalg/second_moments.ipp>
#include <graphdim/detail/linalg/symmetric_eigen.ipp>

namespace graphdim::detail {

template matrix<float> row_products(matrix_view<float>, matrix_view<float>, const run_options&);
template matrix<double> row_products(matrix_view<double>, matrix_view<double>, const run_options&);
template eigen_decomposition<double> symmetric_eigen(const Eigen::MatrixXd&, bool);

}  // namespace graphdim::detail
