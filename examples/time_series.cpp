// The dimension of the Lorenz attractor, about 2.06, from one of its coordinates.

#include <graphdim/estimators/delays.hpp>
#include <iostream>
#include <vector>

std::vector<double> lorenz_x(std::size_t count) {
  constexpr double step = 1e-4;
  double x = -5.8, y = -8.1, z = 20.2;
  std::vector<double> series(count);
  for (double& value : series) {
    for (int i = 0; i < 200; ++i) {
      const double dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - 8 * z / 3;
      x += step * dx;
      y += step * dy;
      z += step * dz;
    }
    value = x;
  }
  return series;
}

int main() {
  const auto curve = graphdim::dimension_over_delays(lorenz_x(50'000), {.max_delays = 6});

  std::cout << "lag " << *curve.embedding.lag << '\n';
  for (const auto& [delays, estimate] : curve.steps)
    std::cout << delays << " delays: " << estimate.value << '\n';
  if (!curve.plateau) return 1;
  std::cout << "level from " << curve.plateau->delays << " delays, at "
            << curve.plateau->estimate.value << '\n';
  return curve.plateau->estimate.dimension == 2 ? 0 : 1;
}
