// The dimension of a point cloud: here a surface, hidden in five columns.

#include <array>
#include <cmath>
#include <graphdim/graphdim.hpp>
#include <iostream>
#include <vector>

int main() {
  graphdim::random_source random(1);
  std::vector<std::array<double, 5>> points(2000);
  for (auto& point : points) {
    const double u = random.uniform(0, 3);
    const double v = random.uniform(0, 3);
    point = {std::cos(u), std::sin(u), v, u * v / 3, std::sin(u + v)};
  }

  const auto result = graphdim::estimate(points);

  std::cout << "dimension " << result.dimension << " (" << result.value << ")\n";
  if (result.interval)
    std::cout << "95% interval " << result.interval->low << " to " << result.interval->high << '\n';
  for (const auto& note : result.notes) std::cout << note.text << '\n';
  return result.dimension == 2 ? 0 : 1;
}
