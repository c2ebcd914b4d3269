#include <array>
#include <cmath>
#include <graphdim/graphdim.hpp>
#include <iostream>
#include <vector>

int main() {
  const auto sphere = graphdim::sample_sphere(3000, 2);

  // A query far off the surface sees all its neighbours at much the same distance.
  const std::vector<std::array<double, 3>> queries{{0, 0, 1}, {0, 0, 1.5}};
  const auto scores = graphdim::local_dimensions(sphere, queries).rows;
  std::cout << "on the sphere " << scores[0].value << ", off it " << scores[1].value << '\n';

  const auto shape = graphdim::local_dimensions(sphere, {.radius = 0.2, .normals = true});
  double cosine = 0;
  for (std::size_t c = 0; c < 3; ++c) cosine += shape.normals(0, c) * sphere(0, c);
  std::cout << "dimension " << shape.rows[0].dimension << ", normal at cosine " << cosine << '\n';
  return scores[1].value > 5 * scores[0].value && std::abs(cosine) > 0.99 ? 0 : 1;
}
