#pragma once

#include <algorithm>
#include <graphdim/inputs/detail/table_cleaner.hpp>
#include <graphdim/inputs/detail/table_space.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

inline dataset table_dataset(const point_source& distances, const point_source* indices,
                             const neighbor_table_options& options, const run_options& run) {
  const table_cleaner table(read_table(distances, indices, options.squared, options.sample, run),
                            options.sample, options.self_column);
  std::vector<point_index> rows = random_source(run.seed).choose(table.rows(), table.rows());
  std::erase_if(rows, [&](point_index row) { return table.first_copy()[row] != row; });
  const std::size_t distinct = rows.size();
  const std::size_t k = drop_short_lists(table, rows);
  const bool identities = table.complete() && rows.size() == distinct;

  std::vector<point_index> point_of_row(table.rows());
  for (point_index i = 0; i < rows.size(); ++i) point_of_row[rows[i]] = i;
  neighbor_graph graph(rows.size(), k);
  parallel_chunks(rows.size(), 1024, run, "reading", [&](loop_chunk share) {
    table_cleaner::list neighbors;
    for (std::size_t i = share.begin; i < share.end; ++i) {
      table.read(rows[i], neighbors);
      for (auto& entry : neighbors)
        entry.second = point_of_row[identities ? entry.second : rows[i]];
      std::sort(neighbors.begin(), neighbors.end());  // ties follow the random order
      for (std::size_t j = 0; j < k; ++j)
        std::tie(graph.distances_to_fill(i)[j], graph.neighbors_to_fill(i)[j]) = neighbors[j];
    }
  });
  return {std::make_shared<table_space>(std::move(graph), identities, options.euclidean),
          {.rows = table.rows(),
           .duplicates = table.rows() - distinct,
           .first_copy = std::make_shared<std::vector<point_index>>(table.first_copy()),
           .row_of_point = std::move(rows)}};
}

}  // namespace detail

GRAPHDIM_INLINE dataset from_neighbor_table(const point_source& distances,
                                            const point_source& indices,
                                            const neighbor_table_options& options,
                                            const run_options& run) {
  return detail::table_dataset(distances, &indices, options, run);
}

GRAPHDIM_INLINE dataset from_neighbor_distances(const point_source& distances,
                                                const neighbor_table_options& options,
                                                const run_options& run) {
  return detail::table_dataset(distances, nullptr, options, run);
}

GRAPHDIM_INLINE neighbor_graph graph_from_indices(const point_source& indices,
                                                  const run_options& run) {
  detail::given_table table{{}, {}, std::vector<std::size_t>(indices.rows())};
  detail::read_table_indices(indices, indices.rows(), table, run);
  bool has_self = false;
  for (std::size_t i = 0; i < indices.rows(); ++i)
    has_self =
        has_self || std::ranges::count(table.indices.row(i), static_cast<std::int64_t>(i)) > 0;
  neighbor_graph graph(indices.rows(), indices.columns() - (has_self ? 1 : 0));
  for (std::size_t i = 0; i < graph.size(); ++i) {
    detail::require(table.lengths[i] == indices.columns(), "row ", i, " is padded with -1");
    std::size_t count = 0;
    for (const std::int64_t index : table.indices.row(i)) {
      if (count < graph.k() && index != static_cast<std::int64_t>(i))
        graph.neighbors_to_fill(i)[count++] = static_cast<point_index>(index);
    }
    std::ranges::fill(graph.distances_to_fill(i), 0);
  }
  return graph;
}

}  // namespace graphdim
