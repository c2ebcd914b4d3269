// The paper's three statistics on graphs that you already have, and its three classifiers.

#include <graphdim/estimators/classifier.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <iostream>

int main() {
  const auto points = graphdim::sample_sphere(5000, 2);

  const auto graph = graphdim::knn_graph(points, 4);
  const auto tree = graphdim::minimum_spanning_tree(points);
  std::cout << "reach " << graphdim::mean_reach(graph, 2) << '\n'
            << "Mn    " << graphdim::mean_squared_degree(tree) << '\n'
            << "U     " << graphdim::mutual_neighbors(graph.nearest(1)) << '\n';

  const graphdim::dataset data(points);  // prepared once, for all three
  bool agree = true;
  for (const auto& result :
       {graphdim::reach_classifier(data), graphdim::mst_degree_classifier(data),
        graphdim::mutual_neighbors_classifier(data)}) {
    std::cout << *result.statistic << " means dimension " << result.value << '\n';
    agree = agree && result.dimension == 2;
  }
  return agree ? 0 : 1;
}
