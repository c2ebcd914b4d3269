#pragma once

#include <algorithm>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/detail/graph_seal.hpp>
#include <graphdim/graph/detail/sparse_space.hpp>
#include <graphdim/graph/knn_graph.hpp>

namespace graphdim {

GRAPHDIM_INLINE void detail::require_neighbors(std::size_t k, std::size_t available) {
  require<option_error>(k >= 1, "k is 0; ask for at least 1 neighbour");
  require(k <= available, "k is ", k, ", but only ", available,
          " points can be neighbours; lower k or give more points");
}

GRAPHDIM_INLINE neighbor_graph knn_graph(const point_source& points, std::size_t k,
                                         const run_options& run) {
  detail::require_neighbors(k, std::max<std::size_t>(points.rows(), 1) - 1);
  if (detail::suits_sparse_form(points))
    return detail::sparse_space_of(points, run).neighbors(k, run);
  const point_block block = points.block(run);
  neighbor_graph graph = detail::euclidean_neighbors(block, k, run);
  detail::graph_seal::set(graph, block, run);
  return graph;
}

GRAPHDIM_INLINE neighbor_graph knn_query(const point_source& points, const point_source& queries,
                                         std::size_t k, const run_options& run) {
  detail::require_neighbors(k, points.rows());
  if (queries.rows() == 0) return {0, k};
  detail::require(queries.columns() == points.columns(), "the queries have ", queries.columns(),
                  " columns, but the points have ", points.columns());
  if (detail::suits_sparse_form(points) || detail::suits_sparse_form(queries)) {
    const std::vector<point_index> rows = detail::first_indices(points.rows() + queries.rows());
    return detail::sparse_space_of(points, run, &queries)
        .query(std::span(rows).subspan(points.rows()), std::span(rows).first(points.rows()), k,
               run);
  }
  const auto in_common_type = [&](const point_source& source) {
    const bool widen = source.fits_float() && points.fits_float() != queries.fits_float();
    return widen ? source.convert<double>(run) : source.block(run);
  };
  return detail::euclidean_neighbors(in_common_type(points), in_common_type(queries), k, run);
}

}  // namespace graphdim
