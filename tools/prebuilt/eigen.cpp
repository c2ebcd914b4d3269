#include <graphdim/statistics/symmetric_eigen.hpp>

namespace graphdim::detail {

template eigen_decomposition<double> symmetric_eigen(const Eigen::MatrixXd&, bool);

}  // namespace graphdim::detail
