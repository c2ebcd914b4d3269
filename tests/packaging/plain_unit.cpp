// Linked with native_unit.cpp, which is built with -march=native. It includes the headers that
// the umbrella leaves out, so that their bodies are checked for being inline too.

#include <algorithm>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/graphdim.hpp>
#include <graphdim/methods.hpp>
#include <graphdim/report/report.hpp>

graphdim::neighbor_graph native_graph(const graphdim::matrix<double>& points);

int main() {
  const auto points = graphdim::sample_sphere(500, 11);
  const auto plain = graphdim::knn_graph(points, 5);
  const auto native = native_graph(points);
  for (std::size_t i = 0; i < points.rows(); ++i)
    if (!std::ranges::equal(plain.distances(i), native.distances(i))) return 1;
  return graphdim::estimate(points).dimension == 11 ? 0 : 1;
}
