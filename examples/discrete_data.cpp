#include <graphdim/graphdim.hpp>
#include <iostream>

int main() {
  graphdim::random_source random(1);

  // Sites of a lattice. Rows that fall on one site are counted, not merged.
  graphdim::matrix<int> sites(3000, 3);
  for (int& x : sites.values()) x = static_cast<int>(random.below(30));
  std::cout << "I3D: " << graphdim::i3d(sites).value << '\n';  // about 3

  // Fingerprints of 128 independent bits.
  graphdim::matrix<int> bits(1000, 128);
  for (int& x : bits.values()) x = random.chance(0.5) ? 1 : 0;
  const graphdim::dataset fingerprints = graphdim::with_hamming_distance(bits);
  std::cout << "BID: " << graphdim::bid(fingerprints).value << '\n';  // about 128
}
