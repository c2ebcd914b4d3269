#pragma once

#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/plans/geometry.hpp>
#include <graphdim/statistics/compare.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The local dimension and the comparison of views, with their options by name and on any input.

namespace graphdim {

struct local_plan {
  local_options options{};
  option_list parameters{};  ///< The options as used. Given back as settings, they yield this plan.
};

/// The settings are those of `local_options`, and `method`: the name of any global method, to be
/// applied to each neighbourhood. `estimator` may name one too. `METHOD.OPTION` is that method's
/// own, and so is a name that `local_options` lacks. Throws `option_error`.
local_plan make_local_plan(const settings& given);

/// At each row. A neighbour table that has no indices, or is a sample, is read as one of queries.
local_estimate run_local(const named_cloud& cloud, const local_plan& plan,
                         const geometry_options& geometry = {}, const run_options& run = {});

/// At each query. Queries come in the cloud's own form: points, or each query's distances to all
/// the cloud's rows, or those to its neighbours.
local_estimate run_local(const named_cloud& cloud, const named_cloud& queries,
                         const local_plan& plan, const geometry_options& geometry = {},
                         const run_options& run = {});

/// The metric, period and standardising of a geometry. Throws `option_error` if it has any more.
metric_options metric_of(const geometry_options& geometry, std::string_view purpose);

/// Each view under the geometry, for `compare` and `compare_stack`. They borrow the clouds.
std::vector<data_source> measured_views(std::span<const named_cloud> clouds,
                                        const geometry_options& geometry,
                                        const run_options& run = {});

/// `a` and `b` name the views.
std::string sentence_of(const comparison& found, const compare_options& options, std::string_view a,
                        std::string_view b);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/neighborhoods.ipp>
#endif
