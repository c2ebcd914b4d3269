#include <graphdim/graphdim.hpp>
#include <iostream>

int main() {
  const auto points = graphdim::sample_gaussian(2000, 4);

  // How far around each row the density is even.
  const auto around = graphdim::abide_neighborhoods(points, {.alpha = 0.01});
  std::cout << "row 0: k = " << around.rows[0].k << ", radius " << around.rows[0].radius << '\n';

  std::cout << "L2N2: " << graphdim::l2n2(points).value << '\n';  // about 4
}
