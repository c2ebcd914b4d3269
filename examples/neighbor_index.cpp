#include <array>
#include <graphdim/inputs/neighbor_index.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <iostream>

int main() {
  const auto map = graphdim::sample_cube(50'000, 3);
  const graphdim::neighbor_index index(map);  // copies the points; any thread may then ask

  graphdim::neighbor_list found;  // keeps its memory from one query to the next
  index.query_one(std::array{0.5, 0.5, 0.5}, 3, found);
  std::cout << "row " << found.neighbors[0] << " is " << found.distances[0] << " from the centre\n";

  const auto scan = graphdim::sample_cube(1000, 3, 1);
  const graphdim::neighbor_graph nearest = index.query(scan, 10);
  const graphdim::neighbor_lists close = index.within(scan, 0.05);
  std::cout << close.neighbors(0).size() << " rows are within 0.05 of the first query\n";
  return close.neighbors(0)[0] == nearest.neighbors(0)[0] ? 0 : 1;
}
