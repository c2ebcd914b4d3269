#pragma once

#include <cstddef>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim {
namespace detail {

inline void require_neighbors(std::size_t k, std::size_t available) {
  require(k >= 1, "k is 0; ask for at least 1 neighbour");
  require(k <= available, "k is ", k, ", but only ", available,
          " points can be neighbours; lower k or give more points");
}

inline neighbor_graph search(const point_block& points, std::size_t k, const run_options& run) {
  return points.visit([&]<class Scalar>(matrix_view<Scalar> view) {
    return euclidean_neighbors<Scalar>(view, nullptr, k, run);
  });
}

/// Expects blocks of one scalar type.
inline neighbor_graph search(const point_block& points, const point_block& queries, std::size_t k,
                             const run_options& run) {
  return points.visit([&]<class Scalar>(matrix_view<Scalar> view) {
    const matrix_view<Scalar> from = queries.as<Scalar>();
    return euclidean_neighbors<Scalar>(view, &from, k, run);
  });
}

}  // namespace detail

/// The exact k nearest neighbours of each point, without the point itself. Equal distances are
/// ordered by index, and duplicates stay, at distance 0.
/// Throws `error` on NaN, infinity, or k outside 1 to rows - 1.
inline neighbor_graph knn_graph(const point_source& points, std::size_t k,
                                const run_options& run = {}) {
  detail::require_neighbors(k, std::max<std::size_t>(points.rows(), 1) - 1);
  return detail::search(points.block(run), k, run);
}

/// For each query, its exact k nearest among `points`. A query is not left out of its own list.
inline neighbor_graph knn_query(const point_source& points, const point_source& queries,
                                std::size_t k, const run_options& run = {}) {
  detail::require_neighbors(k, points.rows());
  if (queries.rows() == 0) return {0, k};
  detail::require(queries.columns() == points.columns(), "the queries have ", queries.columns(),
                  " columns, but the points have ", points.columns());
  const auto in_common_type = [&](const point_source& source) {
    const bool widen = source.fits_float() && points.fits_float() != queries.fits_float();
    return widen ? source.convert<double>(run) : source.block(run);
  };
  return detail::search(in_common_type(points), in_common_type(queries), k, run);
}

}  // namespace graphdim
