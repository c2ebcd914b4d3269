#include <cstdint>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <graphdim/statistics/graph_statistic.hpp>

#include "binding.hpp"

namespace graphdim::python {
namespace {

nb::tuple arrays_of(const spanning_tree& tree) {
  std::vector<std::int64_t> ends;
  ends.reserve(2 * tree.edges().size());
  for (const edge& each : tree.edges()) ends.insert(ends.end(), {each.from, each.to});
  return nb::make_tuple(array_of(std::move(ends), {tree.edges().size(), 2}),
                        column_of<double>(tree.edges(), &edge::length), tree.size());
}

using edge_array = nb::ndarray<const std::int64_t, nb::shape<-1, 2>, nb::device::cpu>;

/// Without the lengths, which no statistic reads.
spanning_tree tree_of(const edge_array& ends) {
  const std::size_t size = ends.shape(0) + 1;
  const auto point = [&](std::int64_t index) {
    if (index < 0 || std::cmp_greater_equal(index, size))
      throw data_error(wording::text("a tree of ", size, " points has no point ", index));
    return static_cast<point_index>(index);
  };
  std::vector<edge> edges;
  for (std::size_t i = 0; i + 1 < size; ++i)
    edges.push_back({point(ends(i, 0)), point(ends(i, 1))});
  return {size, std::move(edges)};
}

nb::object counts_of(const std::vector<std::size_t>& counts) {
  return column_of<std::int64_t>(counts, std::identity());
}

}  // namespace

nb::tuple graph_arrays(const neighbor_graph& graph) {
  const std::size_t count = graph.size() * graph.k();
  std::vector<std::int64_t> neighbors;
  std::vector<double> distances;
  neighbors.reserve(count);
  distances.reserve(count);
  for (std::size_t i = 0; i < graph.size(); ++i) {
    neighbors.insert(neighbors.end(), graph.neighbors(i).begin(), graph.neighbors(i).end());
    distances.insert(distances.end(), graph.distances(i).begin(), graph.distances(i).end());
  }
  return nb::make_tuple(array_of(std::move(neighbors), {graph.size(), graph.k()}),
                        array_of(std::move(distances), {graph.size(), graph.k()}));
}

void bind_graphs(nb::module_& core) {
  core.def("knn_graph", [](const point_source& points, std::size_t k, nb::handle run) {
    return graph_arrays(
        without_gil(run, [&](const auto& how) { return knn_graph(points, k, how); }));
  });
  core.def("knn_query", [](const point_source& points, const point_source& queries, std::size_t k,
                           nb::handle run) {
    return graph_arrays(
        without_gil(run, [&](const auto& how) { return knn_query(points, queries, k, how); }));
  });
  core.def("minimum_spanning_tree", [](const point_source& points, nb::handle run) {
    return arrays_of(
        without_gil(run, [&](const auto& how) { return minimum_spanning_tree(points, how); }));
  });

  core.def(
      "mean_reach", [](const point_source& indices, std::size_t j, bool directed, nb::handle run) {
        const auto direction = directed ? graph_direction::directed : graph_direction::undirected;
        return without_gil(run, [&](const auto& how) {
          return mean_reach(graph_from_indices(indices, how), j, direction, how);
        });
      });
  core.def("mutual_neighbors", [](const point_source& indices, nb::handle run) {
    return without_gil(
        run, [&](const auto& how) { return mutual_neighbors(graph_from_indices(indices, how)); });
  });
  core.def("in_degrees", [](const point_source& indices, nb::handle run) {
    return counts_of(without_gil(
        run, [&](const auto& how) { return in_degrees(graph_from_indices(indices, how)); }));
  });
  core.def("mean_squared_degree",
           [](const edge_array& ends) { return mean_squared_degree(tree_of(ends)); });
  core.def("degree_distribution",
           [](const edge_array& ends) { return counts_of(degree_distribution(tree_of(ends))); });
}

}  // namespace graphdim::python
