#include <graphdim/detail/linalg/products.ipp>
#include <graphdim/detail/linalg/second_moments.ipp>
#include <graphdim/detail/linalg/symmetric_eigen.ipp>
#include <graphdim/detail/linalg/vector_sums.ipp>

namespace graphdim::detail {

template matrix<float> row_products(matrix_view<float>, matrix_view<float>, const run_options&);
template matrix<double> row_products(matrix_view<double>, matrix_view<double>, const run_options&);
template void dot_products(matrix_view<float>, const float*, float*);
template void dot_products(matrix_view<double>, const double*, double*);
template void add_multiples(float*, matrix_view<float>, const float*);
template void add_multiples(double*, matrix_view<double>, const double*);

}  // namespace graphdim::detail
