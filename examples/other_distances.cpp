// Every other kind of input becomes a data set, which the estimators take like points.

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/distance_function.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <iostream>

int main() {
  const auto points = graphdim::sample_cube(1000, 3);
  const auto first_column = [&](std::size_t i, std::size_t j) {
    return std::abs(points(i, 0) - points(j, 0));
  };

  int wrong = 0;
  const auto show = [&](const char* name, const graphdim::dataset& data, int expected) {
    const auto result = graphdim::levina_bickel(data);
    std::cout << name << ": " << result.value << '\n';
    wrong += result.dimension != expected;
  };
  show("directions", graphdim::with_cosine_distance(points), 2);
  show("Manhattan", graphdim::with_manhattan_distance(points), 3);
  show("two angles and a length", graphdim::with_periods(points, {1, 1, 0}), 3);
  show("frames 10 apart", graphdim::with_time_window(graphdim::with_periods(points, {1}), 10), 3);
  show("a function", graphdim::from_distance_function(points.rows(), first_column), 1);
  return wrong;
}
