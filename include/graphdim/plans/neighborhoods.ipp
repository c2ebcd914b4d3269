#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/plans/method.hpp>
#include <graphdim/plans/neighborhoods.hpp>
#include <string>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// Takes the name of a global method out of the settings. Empty if they have none.
inline std::string take_method(settings& given) {
  std::string name;
  if (const auto found = given.find("method"); found != given.end()) {
    if (!std::holds_alternative<std::monostate>(found->second)) name = option_text(found->second);
    given.erase(found);
  }
  const auto estimator = given.find("estimator");
  if (estimator == given.end() || !name.empty()) return name;
  name = option_text(estimator->second);
  const auto local_names = option_names(local_method());
  if (std::ranges::count(local_names, name) > 0) return {};
  require<option_error>(std::ranges::count(methods(), name, &method::name) > 0,
                        "estimator is one of ", join(local_names), " or a global method, not ",
                        wording::in_quotes(name));
  given.erase(estimator);
  return name;
}

/// Each query's smallest distances, rising, from its distances to all the reference points.
inline matrix<double> nearest_distances(const point_source& distances, const local_options& options,
                                        const run_options& run) {
  // Some are spare, for the query's copies.
  const std::size_t wanted = options.radius ? max_rows : 2 * options.neighbors();
  matrix<double> nearest(distances.rows(), std::min(wanted, distances.columns()));
  read_rows(distances, distances.rows(), run, std::identity(), [&](std::size_t i, auto row) {
    std::partial_sort_copy(row.begin(), row.end(), nearest.row(i).begin(), nearest.row(i).end());
  });
  return nearest;
}

inline local_estimate local_from_table(const named_cloud& table, const local_plan& plan,
                                       const geometry_options& geometry, const run_options& run) {
  check_geometry(geometry);
  require<option_error>(!geometry.time_window, "a time window needs the cloud's own rows");
  require<unsupported_input>(!table.points.is_sparse(), "distances must come as a dense array");
  const neighbor_table_options form{geometry.squared, geometry.self_column};
  local_estimate result =
      geometry.input == input_kind::neighbors
          ? local_dimensions_from_neighbors(table.points, plan.options, form, table.indices, run)
          : local_dimensions_from_neighbors(nearest_distances(table.points, plan.options, run),
                                            plan.options, form, {}, run);
  result.notes.insert(result.notes.end(), table.notes.begin(), table.notes.end());
  return result;
}

}  // namespace detail

GRAPHDIM_INLINE local_plan make_local_plan(const settings& given) {
  settings rest;
  for (const auto& [name, value] : given)
    rest[name.starts_with("local.") ? name.substr(name.find('.') + 1) : name] = value;
  const std::string name = detail::take_method(rest);
  if (name.empty()) {
    const auto options = parse_options<local_options>(rest);
    return {options, list_options(options)};
  }

  local_plan plan{take_options<local_options>(rest)};
  const method& chosen = find_method(name);
  const std::string prefix = name + '.';
  settings own;
  for (const auto& [option, value] : rest)
    own[option.starts_with(prefix) ? option.substr(prefix.size()) : option] = value;
  plan.parameters = list_options(plan.options);
  plan.parameters.emplace_back("method", name);
  for (const auto& [option, value] : chosen.options(own))
    plan.parameters.emplace_back(prefix + option, value);
  plan.options.method = [&chosen, own](const dataset& data, const run_options& run) {
    return chosen.estimate(data, own, run);
  };
  return plan;
}

GRAPHDIM_INLINE local_estimate run_local(const named_cloud& cloud, const local_plan& plan,
                                         const geometry_options& geometry, const run_options& run) {
  if (geometry.input == input_kind::neighbors && (geometry.sampled_queries || !cloud.indices))
    return detail::local_from_table(cloud, plan, geometry, run);
  const measured_cloud measured(cloud, geometry, run);
  local_estimate result = local_dimensions(measured.source(), plan.options, run);
  measured.annotate(result.notes);
  result.stride = measured.stride();
  return result;
}

GRAPHDIM_INLINE local_estimate run_local(const named_cloud& cloud, const named_cloud& queries,
                                         const local_plan& plan, const geometry_options& geometry,
                                         const run_options& run) {
  detail::require(geometry.input != input_kind::distances || cloud.points.rows() == 1 ||
                      cloud.points.columns() == 1 ||
                      queries.points.columns() == cloud.points.rows(),
                  "each query needs its distance to all ", cloud.points.rows(), " points, but has ",
                  queries.points.columns());
  if (geometry.input != input_kind::points)
    return detail::local_from_table(queries, plan, geometry, run);
  local_estimate result = local_dimensions_at(cloud.points, queries.points, plan.options,
                                              metric_of(geometry, "queries"), run);
  result.notes.insert(result.notes.end(), cloud.notes.begin(), cloud.notes.end());
  for (const note& remark : queries.notes)
    result.notes.push_back({remark.code, "In the queries: " + remark.text});
  return result;
}

GRAPHDIM_INLINE metric_options metric_of(const geometry_options& geometry,
                                         std::string_view purpose) {
  check_geometry(geometry);
  detail::require<option_error>(
      geometry.input == input_kind::points && !geometry.time_window && geometry.embed.empty(),
      "a time window, an embedding and given distances are not for ", purpose);
  return {geometry.metric, geometry.standardize, geometry.period};
}

GRAPHDIM_INLINE std::vector<data_source> measured_views(std::span<const named_cloud> clouds,
                                                        const geometry_options& geometry,
                                                        const run_options& run) {
  std::vector<data_source> views;
  views.reserve(clouds.size());
  for (const named_cloud& cloud : clouds) {
    try {
      views.emplace_back(measured_cloud(cloud, geometry, run).source().prepare(run));
    } catch (const data_error& failure) {
      detail::fail(cloud.name, ": ", failure.what());
    }
  }
  return views;
}

GRAPHDIM_INLINE std::string sentence_of(const comparison& found, const compare_options& options,
                                        std::string_view a, std::string_view b) {
  using wording::fixed;
  return wording::text("The ", wording::counted(options.k, "nearest neighbour"), " in ", a, " and ",
                       b, " overlap by ", wording::percent(found.overlap),
                       ". The information imbalance is ", fixed(found.imbalance[0], 3), " from ", a,
                       " to ", b, ", and ", fixed(found.imbalance[1], 3), " back.");
}

}  // namespace graphdim
