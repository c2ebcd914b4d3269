// The built-in calibration is of cubes. For data that is like a sphere, calibrate on spheres.

#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/estimators/classifier.hpp>
#include <iostream>
#include <sstream>

int main() {
  const auto table = graphdim::calibrate({.statistic = graphdim::graph_statistic::reach(2, 6),
                                          .candidates = {5, 6, 7, 8, 9, 10, 11, 12},
                                          .points = 500,
                                          .repeats = 20,
                                          .reference = graphdim::sample_sphere});
  std::stringstream file;
  graphdim::save_calibration(file, table);
  std::cout << file.str();

  const auto points = graphdim::sample_sphere(500, 9, 1);
  const auto as_cube = graphdim::reach_classifier(points);
  const auto as_sphere = graphdim::classify(points, graphdim::load_calibration(file));

  std::cout << "by cubes " << as_cube.value << ", by spheres " << as_sphere.value << '\n';
  return as_sphere.dimension == 9 ? 0 : 1;
}
