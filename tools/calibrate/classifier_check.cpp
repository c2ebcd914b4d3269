// Holds the classifiers' built-in calibration against fresh cubes, and prints Markdown. The cap at
// the number of columns is off, since it would make a cube easy.

#include <array>
#include <cstdio>
#include <graphdim/estimators/classifier.hpp>

using namespace graphdim;

static std::array<dimension_estimate, 3> classify_cube(std::size_t points, std::size_t dimension,
                                                       std::uint64_t seed) {
  const dataset data(sample_cube(points, dimension, seed));
  return {reach_classifier(data, {.cap = false}), mst_degree_classifier(data, {.cap = false}),
          mutual_neighbors_classifier(data, {.cap = false})};
}

int main() {
  std::printf("| | `reach` | `mst-degree` | `mutual-neighbors` |\n|---|---|---|---|\n");
  for (const auto& [points, cubes] :
       {std::array<std::size_t, 2>{30, 1000}, {300, 1000}, {30'000, 80}}) {
    std::array<double, 3> held{};
    for (std::size_t cube = 0; cube < cubes; ++cube) {
      const std::size_t dimension = 1 + cube % 40;
      const auto results = classify_cube(points, dimension, cube);
      for (std::size_t m = 0; m < held.size(); ++m) {
        if (results[m].interval && results[m].interval->contains(detail::real(dimension)))
          held[m] += 100 / detail::real(cubes);
      }
    }
    std::printf(
        "| Intervals that hold the dimension, %zu cubes of %zu points | %.1f%% | %.1f%% | %.1f%% "
        "|\n",
        cubes, points, held[0], held[1], held[2]);
  }
  for (const std::size_t dimension : {1U, 8U, 20U}) {
    const auto results = classify_cube(100'000, dimension, 1);
    std::printf("| Estimate for a %zu-cube of 100000 points | %.2f | %.2f | %.2f |\n", dimension,
                results[0].value, results[1].value, results[2].value);
  }
}
