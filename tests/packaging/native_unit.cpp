#include <graphdim/graph/knn_graph.hpp>

graphdim::neighbor_graph native_graph(const graphdim::matrix<double>& points) {
  return graphdim::knn_graph(points, 5);
}
