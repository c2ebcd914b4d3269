#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <graphdim/detail/search/euclidean/choose_searcher.hpp>
#include <graphdim/detail/search/euclidean/copies.hpp>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/detail/search/graphs.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A search is many short loops, and each would ask the system for its cores again. The callback is
/// borrowed, because it may keep a state of its own.
inline run_options with_thread_count(const run_options& run) {
  run_options counted = nested(run, run.seed);
  counted.threads = static_cast<int>(thread_count(run));
  if (run.on_progress) counted.on_progress = std::cref(run.on_progress);
  return counted;
}

inline neighbor_graph find_neighbors(const point_block& points, const point_block* queries,
                                     std::size_t k, const run_options& run) {
  const auto index_of = [&](const point_block& among) {
    const double size = real(among.rows());
    return choose_searcher(among,
                           {size, real(among.columns()), queries ? real(queries->rows()) : size,
                            std::min(real(k), size), !queries},
                           run);
  };
  if (!has_many_copies(points))
    return search_graph(*index_of(points), {.k = k, .queries = queries}, run);
  const row_copies copies(points, run);
  return copies.graph(*index_of(points.select(copies.firsts())), queries, k, run);
}

inline std::vector<edge> join_all_rows(const point_block& points, const neighbor_graph* known,
                                       const run_options& run) {
  if (points.rows() < 2) return {};
  const double size = real(points.rows());
  // Longer lists leave fewer points in doubt. A search for those is cheap in few columns, and in
  // rows so long that their keys are stored.
  const bool is_long = points.columns() >= std::max<std::size_t>(512, points.rows() / 4);
  const std::size_t length = known ? 8 : is_long ? 2 : points.columns() > few_columns ? 8 : 6;
  const std::size_t k = std::min(known ? known->k() : points.rows() - 1, length);
  // With a known graph, plan for one point in eight to be in doubt.
  const workload work{
      size, real(points.columns()), known ? size / 8 : size, known ? 1 : real(k), !known, true};
  const auto index = choose_searcher(points, work, run);
  return search_tree(*index, known, k, run);
}

inline std::vector<edge> find_tree(const point_block& points, const neighbor_graph* known,
                                   const run_options& run) {
  if (points.rows() < 2) return {};
  if (!has_many_copies(points)) return join_all_rows(points, known, run);
  const row_copies copies(points, run);
  const std::span<const point_index> firsts = copies.firsts();
  std::vector<edge> edges = join_all_rows(points.select(firsts), nullptr, run);
  for (edge& e : edges) e = {firsts[e.from], firsts[e.to], e.length};
  edges.reserve(points.rows() - 1);
  for (point_index point = 0; point < firsts.size(); ++point)
    for (const point_index row : copies.rows_of(point).subspan(1))
      edges.push_back({firsts[point], row, 0});
  return edges;
}

GRAPHDIM_INLINE neighbor_graph euclidean_neighbors(const point_block& points, std::size_t k,
                                                   const run_options& run) {
  if (points.rows() == 0) return {0, k};
  return find_neighbors(points, nullptr, k, with_thread_count(run));
}

GRAPHDIM_INLINE neighbor_graph euclidean_neighbors(const point_block& points,
                                                   const point_block& queries, std::size_t k,
                                                   const run_options& run) {
  if (queries.rows() == 0) return {0, k};
  return find_neighbors(points, &queries, k, with_thread_count(run));
}

GRAPHDIM_INLINE matrix<double> euclidean_table(const point_block& points, const run_options& run) {
  matrix<double> table(points.rows(), points.rows());
  measure_all_pairs(points, first_indices(points.rows()), search_kernels(run), run, table.data());
  return table;
}

GRAPHDIM_INLINE void euclidean_distances(const point_block& points,
                                         std::span<const point_index> from,
                                         std::span<const point_index> to, double* out,
                                         const run_options& run) {
  const exact_distances exact(points, points, search_kernels(run));
  parallel_for(from.size(), rows_per_chunk(to.size() * points.columns() / 8), run, "measuring",
               [&](std::size_t i) { exact.measure(from[i], to, out + i * to.size()); });
}

GRAPHDIM_INLINE spanning_tree euclidean_tree(const point_block& points, const neighbor_graph* known,
                                             const run_options& run) {
  const run_options counted = with_thread_count(run);
  return sorted_tree(points.rows(), find_tree(points, known, counted), counted);
}

}  // namespace graphdim::detail
