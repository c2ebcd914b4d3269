#pragma once

#include <array>
#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/statistics/mutual_neighbors.hpp>
#include <graphdim/statistics/reach.hpp>
#include <graphdim/statistics/squared_degree.hpp>
#include <string_view>

namespace graphdim {

enum class statistic_kind { reach, mst_degree, mutual_neighbors };

constexpr std::array<std::string_view, 3> option_names(statistic_kind /*unused*/) {
  return {"reach", "mst-degree", "mutual-neighbors"};
}

/// One of the three statistics with its parameters. Make it with one of the three functions, whose
/// defaults are the paper's.
struct graph_statistic {
  statistic_kind kind = statistic_kind::reach;
  std::size_t j = 2;
  std::size_t k = 4;
  graph_direction direction = graph_direction::undirected;

  static constexpr graph_statistic reach(std::size_t steps = 2, std::size_t neighbors = 4,
                                         graph_direction way = graph_direction::undirected) {
    return {statistic_kind::reach, steps, neighbors, way};
  }
  static constexpr graph_statistic mst_degree() { return {statistic_kind::mst_degree, 0, 0}; }
  static constexpr graph_statistic mutual_neighbors(std::size_t neighbors = 1) {
    return {statistic_kind::mutual_neighbors, 0, neighbors};
  }

  constexpr std::string_view name() const {
    return option_names(kind)[static_cast<std::size_t>(kind)];
  }
  friend bool operator==(const graph_statistic&, const graph_statistic&) = default;
};

/// The statistic of the distinct points, with ties broken in seeded random order.
double measure(const data_source& source, const graph_statistic& statistic,
               const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/statistics/graph_statistic.ipp>
#endif
