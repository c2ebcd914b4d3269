// Eigen matrices, maps and expressions go in as they are. Rows are points.

#include <Eigen/Core>
#include <graphdim/estimators/levina_bickel.hpp>
#include <iostream>

int main() {
  const Eigen::MatrixXd latent = Eigen::MatrixXd::Random(2000, 3);
  const Eigen::MatrixXd mixing = Eigen::MatrixXd::Random(3, 20);

  const auto mixed = graphdim::levina_bickel(latent * mixing);
  const auto two_columns = graphdim::levina_bickel(latent.leftCols(2));

  std::cout << "3 factors in 20 columns: " << mixed.value << '\n'
            << "2 of the factors: " << two_columns.value << '\n';
  return mixed.dimension == 3 && two_columns.dimension == 2 ? 0 : 1;
}
