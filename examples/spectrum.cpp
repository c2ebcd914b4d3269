#include <graphdim/graphdim.hpp>
#include <iostream>

int main() {
  // Three factors behind 40 sensors, of which the last is 40 times as noisy as the first.
  const auto factors = graphdim::sample_gaussian(1000, 3, 1);
  const auto gains = graphdim::sample_gaussian(40, 3, 2);
  auto readings = graphdim::sample_gaussian(1000, 40, 3);
  for (std::size_t i = 0; i < 1000; ++i) {
    for (std::size_t c = 0; c < 40; ++c) {
      readings(i, c) *= 0.1 * static_cast<double>(c + 1);
      for (std::size_t f = 0; f < 3; ++f) readings(i, c) += factors(i, f) * gains(c, f);
    }
  }

  const auto found = graphdim::spectrum(readings);
  std::cout << "keep " << found.signal_rank << " components\n"  // 3
            << "the last is " << found.eigenvalues[2] / found.noise_edge << " times the edge\n"
            << "the first row lies at " << found.coordinates(0, 0) << " on the first\n";

  // A rule that takes the noise to be even counts the loud sensors too.
  std::cout << graphdim::pca(readings, {.rule = graphdim::rank_rule::minka}).dimension << '\n';
}
