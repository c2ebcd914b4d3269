#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/estimators/classifier.hpp>
#include <graphdim/estimators/delays.hpp>
#include <graphdim/plans/detail/stored_rows.hpp>
#include <graphdim/plans/plan.hpp>
#include <iterator>
#include <map>
#include <string_view>

namespace graphdim {
namespace detail {

/// What is left to choose once a calibration has fixed the statistic.
struct calibrated_options : classify_options {
  void for_each_option(auto visit) {
    visit("priors", priors);
    visit("cap", cap);
  }
};

/// Gives the setting to each owner that it addresses and that has the option.
inline void route_option(const std::string& address, const option_value& value,
                         std::span<const option_owner> owners, std::vector<method_call>& calls) {
  const std::size_t dot = address.find('.');
  const bool is_for_one = dot != std::string::npos;
  const std::string option = is_for_one ? address.substr(dot + 1) : address;
  bool has_owner = false;
  option_list known;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    if (is_for_one && owners[i].name != address.substr(0, dot)) continue;
    has_owner = true;
    for (auto& entry : owners[i].options({})) {
      if (entry.first == option && (is_for_one || !calls[i].options.contains(option)))
        calls[i].options[option] = value;
      known.push_back(std::move(entry));
    }
  }
  require<option_error>(has_owner, wording::in_quotes(address.substr(0, dot)),
                        " is not among the methods asked for");
  require_known({{option, value}}, known);
}

GRAPHDIM_INLINE option_list parameters_of(const method_call& call, const estimate_plan& plan) {
  if (plan.table) return list_options(parse_options<calibrated_options>(call.options));
  return find_method(call.name).options(call.options);
}

inline dimension_estimate run_call(const method_call& call, const estimate_plan& plan,
                                   const data_source& source, const run_options& run) {
  if (!plan.table) return find_method(call.name).estimate(source, call.options, run);
  return classify(source, *plan.table, parse_options<calibrated_options>(call.options), run);
}

inline plan_outcome labeled(estimate_outcome found, const method_call& call,
                            const estimate_plan& plan) {
  found.name = call.name;
  return {std::move(found), parameters_of(call, plan)};
}

/// Numbers by value, and then words in natural order.
inline void sort_by_group(std::vector<plan_outcome>& outcomes) {
  std::map<std::string, double> values;
  for (const plan_outcome& each : outcomes)
    values[*each.group] = as_real(*each.group).value_or(HUGE_VAL);
  std::ranges::stable_sort(outcomes, [&](const plan_outcome& a, const plan_outcome& b) {
    const double first = values[*a.group];
    const double second = values[*b.group];
    return first != second ? first < second : wording::compare_names(*a.group, *b.group).precedes;
  });
}

/// Expects an outcome for each embedding and call.
inline void note_plateaus(std::vector<plan_outcome>& outcomes, std::size_t calls) {
  for (std::size_t call = 0; call < calls; ++call) {
    std::vector<delay_step> steps;
    dimension_estimate* last = nullptr;
    for (std::size_t i = call; i < outcomes.size(); i += calls) {
      if (!outcomes[i].result) continue;
      last = &*outcomes[i].result;
      steps.push_back({*outcomes[i].delays, *last});
    }
    std::ranges::stable_sort(steps, {}, &delay_step::delays);
    if (steps.size() >= 3) last->notes.push_back(delay_verdict(steps));
  }
}

/// The methods of those names, each once.
inline std::vector<option_owner> methods_named(const std::vector<std::string>& names) {
  std::vector<option_owner> owners;
  for (const std::string& list : names) {
    for (const std::string_view name : wording::split(list, ',')) {
      for (const method& each : name == "all" ? methods() : std::span(&find_method(name), 1))
        if (std::ranges::count(owners, each.name, &option_owner::name) == 0)
          owners.push_back({std::string(each.name), each.options});
    }
  }
  return owners;
}

GRAPHDIM_INLINE void check_plan(const estimate_plan& plan) {
  require<option_error>(!plan.calls.empty(), "the plan has no method");
  require<option_error>(!plan.table || plan.calls.size() == 1, "a calibration takes one method");
  for (const method_call& call : plan.calls) parameters_of(call, plan);
  check_geometry(plan.geometry);
}

GRAPHDIM_INLINE std::vector<plan_outcome> run_calls(const measured_cloud& cloud,
                                                    const data_source& source,
                                                    const estimate_plan& plan,
                                                    const run_options& run) {
  std::vector<estimate_outcome> found =
      plan.calls.size() == 1  // it has nothing to share, and may need less preparing
          ? std::vector{attempt("", [&] { return run_call(plan.calls[0], plan, source, run); })}
          : estimate_each(source, plan.calls, run);
  std::vector<plan_outcome> outcomes;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i].result) cloud.annotate(found[i].result->notes);
    outcomes.push_back(labeled(std::move(found[i]), plan.calls[i], plan));
  }
  return outcomes;
}

GRAPHDIM_INLINE std::vector<plan_outcome> run_calls_by_group(const measured_cloud& cloud,
                                                             const std::vector<std::string>& labels,
                                                             const estimate_plan& plan,
                                                             const run_options& run) {
  require<option_error>(!cloud.delays(), "the points of an embedding have no labels to group by");
  const std::vector<row_group> groups = groups_of(labels);
  std::optional<dataset> shared;
  std::vector<plan_outcome> outcomes;
  for (const method_call& call : plan.calls) {
    const auto estimator = [&](const data_source& group, const run_options& same_run) {
      return run_call(call, plan, group, same_run);
    };
    const bool takes_rows = !plan.table && (find_method(call.name).samples_rows ||
                                            find_method(call.name).counts_copies);
    if (!takes_rows && !shared) shared = cloud.source().prepare(run);
    for (group_estimate& group :
         takes_rows
             ? estimate_unprepared_groups(cloud.source(), groups, estimator, plan.groups, run)
             : estimate_row_groups(*shared, groups, estimator, plan.groups, run)) {
      if (group.result) cloud.annotate(group.result->notes);
      outcomes.push_back(labeled(group, call, plan));
      outcomes.back().group = group.name;
    }
  }
  sort_by_group(outcomes);
  return outcomes;
}

}  // namespace detail

GRAPHDIM_INLINE std::vector<method_call> route_options(const settings& given,
                                                       std::span<const option_owner> owners) {
  std::vector<method_call> calls;
  for (const option_owner& owner : owners) calls.push_back({owner.name});
  for (const auto& [address, value] : given) detail::route_option(address, value, owners, calls);
  for (std::size_t i = 0; i < owners.size(); ++i) {
    try {
      owners[i].options(calls[i].options);
    } catch (const option_error& failure) {
      detail::fail<option_error>(owners[i].name, ": ", failure.what());
    }
  }
  return calls;
}

GRAPHDIM_INLINE estimate_plan make_plan(const std::vector<std::string>& names,
                                        const settings& options, std::optional<calibration> table) {
  std::vector<option_owner> owners = detail::methods_named(names);
  if (table) {
    const std::string name(table->statistic.name());
    detail::require<option_error>(owners.empty() || (owners.size() == 1 && owners[0].name == name),
                                  "the calibration is for ", name, "; name no other method");
    owners = {owner_of<detail::calibrated_options>(name)};
  }
  if (owners.empty()) owners.push_back({std::string(methods()[0].name), methods()[0].options});
  const auto has_all = [](const std::string& list) {
    return std::ranges::count(wording::split(list, ','), "all") > 0;
  };
  return {route_options(options, owners), std::ranges::any_of(names, has_all), std::move(table)};
}

GRAPHDIM_INLINE std::vector<plan_outcome> run_plan(const named_cloud& cloud,
                                                   const estimate_plan& plan,
                                                   const run_options& run) {
  detail::check_plan(plan);
  std::vector<plan_outcome> outcomes;
  for (const geometry_options& geometry : each_embedding(plan.geometry)) {
    std::vector<plan_outcome> found;
    const auto failure = detail::failure_of([&] {
      std::optional<named_cloud> loaded;
      if (cloud.storage) loaded = detail::load_rows(cloud, plan, run);
      const measured_cloud measured(loaded ? *loaded : cloud, geometry, run);
      found = cloud.labels.empty() ? detail::run_calls(measured, measured.source(), plan, run)
                                   : detail::run_calls_by_group(measured, cloud.labels, plan, run);
      if (!loaded || loaded->points.rows() == cloud.points.rows()) return;
      for (plan_outcome& each : found)
        if (each.result) each.result->points = cloud.points.rows();
    });
    if (failure) {
      for (const method_call& call : plan.calls)
        found.push_back(detail::labeled(*failure, call, plan));
    }
    for (plan_outcome& each : found) {
      if (!geometry.embed.empty()) each.delays = geometry.embed[0];
      outcomes.push_back(std::move(each));
    }
  }
  if (!plan.geometry.embed.empty()) detail::note_plateaus(outcomes, plan.calls.size());
  return outcomes;
}

}  // namespace graphdim
