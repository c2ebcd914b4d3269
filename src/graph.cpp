#include <graphdim/graph/dataset.ipp>
#include <graphdim/graph/knn_graph.ipp>
#include <graphdim/graph/minimum_spanning_tree.ipp>
#include <graphdim/graph/neighbor_graph.ipp>
