#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/statistics/squared_degree.hpp>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE std::vector<std::size_t> degree_distribution(const spanning_tree& tree) {
  detail::require(tree.edges().size() + 1 == tree.size(), "a tree has one edge less than points, ",
                  "but this one has ", tree.edges().size(), " edges and ", tree.size(), " points");
  std::vector<std::size_t> degrees(tree.size());
  for (const edge& e : tree.edges()) {
    detail::require(std::max(e.from, e.to) < tree.size() && e.from != e.to, "the edge from ",
                    e.from, " to ", e.to, " does not join two of the ", tree.size(), " points");
    ++degrees[e.from];
    ++degrees[e.to];
  }
  std::vector<std::size_t> counts(std::ranges::max(degrees) + 1);
  for (const std::size_t degree : degrees) ++counts[degree];
  return counts;
}

GRAPHDIM_INLINE double mean_squared_degree(const spanning_tree& tree) {
  const std::vector<std::size_t> counts = degree_distribution(tree);
  std::size_t sum = 0;
  for (std::size_t degree = 0; degree < counts.size(); ++degree)
    sum += counts[degree] * degree * degree;
  return detail::real(sum) / detail::real(tree.size());
}

}  // namespace graphdim
