// Three functions teach graphdim a container of your own.

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/levina_bickel.hpp>
#include <iostream>
#include <vector>

struct particle {
  float x, y, z;
  int charge;
};

template <>
struct graphdim::point_traits<std::vector<particle>> {
  static std::size_t rows(const std::vector<particle>& particles) { return particles.size(); }
  static std::size_t columns(const std::vector<particle>& /*particles*/) { return 3; }
  static float coordinate(const std::vector<particle>& particles, std::size_t row,
                          std::size_t column) {
    const particle& p = particles[row];
    return column == 0 ? p.x : column == 1 ? p.y : p.z;
  }
};

int main() {
  graphdim::random_source random(1);
  std::vector<particle> helix(1000);
  for (particle& p : helix) {
    const auto t = static_cast<float>(random.uniform(0, 20));
    p = {std::cos(t), std::sin(t), t / 5, 1};
  }

  const auto result = graphdim::levina_bickel(helix, {.k = 10});

  std::cout << "dimension " << result.dimension << " (" << result.value << ")\n";
  return result.dimension == 1 ? 0 : 1;
}
