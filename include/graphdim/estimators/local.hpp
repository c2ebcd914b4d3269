#pragma once

#include <concepts>
#include <graphdim/estimators/local/types.hpp>
#include <graphdim/inputs/metric.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <optional>

namespace graphdim {

/// The dimension at each row.
local_estimate local_dimensions(const data_source& source, const local_options& options = {},
                                const run_options& run = {});

/// The dimension at each query, from its neighbours among `reference` alone: no query affects
/// another. Duplicates in `reference` count once, and a query that equals one of its rows, up to
/// rounding, is not its own neighbour. Throws `option_error` on `smooth` or `parts`.
local_estimate local_dimensions_at(const point_source& reference, const point_source& queries,
                                   const local_options& options = {},
                                   const metric_options& metric = {}, const run_options& run = {});

/// The same under the Euclidean distance. It is a template so that `{}` never means queries.
template <std::convertible_to<point_source> Queries>
local_estimate local_dimensions(const point_source& reference, const Queries& queries,
                                const local_options& options = {}, const run_options& run = {}) {
  return local_dimensions_at(reference, queries, options, {}, run);
}

/// The same from each query's distances to its neighbours, from near to far, by `mle`, `mom` or
/// `fsa`. `indices` serve only to mark padding. A row is read as far as it goes.
local_estimate local_dimensions_from_neighbors(const point_source& distances,
                                               const local_options& options = {},
                                               const neighbor_table_options& table = {},
                                               const std::optional<point_source>& indices = {},
                                               const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/local.ipp>
#include <graphdim/estimators/local/queries.ipp>
#endif
