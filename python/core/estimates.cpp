#include <graphdim/estimators/abide.hpp>
#include <graphdim/estimators/method_list.hpp>
#include <graphdim/estimators/scales.hpp>
#include <graphdim/plans/stack.hpp>
#include <graphdim/report/report.hpp>
#include <map>
#include <span>

#include "results.hpp"

namespace graphdim::python {
namespace {

/// Splits one set of keywords among the geometry, the groups and `make(rest)`, which gives a plan.
auto with_geometry_and_groups(const nb::dict& options, const auto& make, const auto& estimates_of) {
  settings given = settings_of(options);
  const auto geometry = take_options<geometry_options>(given);
  const auto groups = take_options<group_options>(given);
  check_geometry(geometry);
  auto plan = make(given);
  estimate_plan& estimates = std::invoke(estimates_of, plan);
  estimates.geometry = geometry;
  estimates.groups = groups;
  return plan;
}

estimate_plan plan_of(const std::vector<std::string>& names, const nb::dict& options,
                      const std::optional<calibration>& table) {
  return with_geometry_and_groups(
      options, [&](const settings& rest) { return make_plan(names, rest, table); },
      std::identity());
}

/// For each cloud: its outcomes, and the failures that the plan does not allow for.
nb::list run_stack(const std::vector<named_cloud>& clouds, const estimate_plan& plan,
                   nb::handle run) {
  const auto outcomes = without_gil(
      run, [&](const run_options& options) { return estimate_stack(clouds, plan, options); });
  nb::list all;
  for (std::size_t i = 0; i < clouds.size(); ++i) {
    nb::list unexpected;
    for (const plan_failure& failure : failures_of(outcomes[i], clouds[i].name, plan))
      if (!failure.is_expected) unexpected.append(failure.text());
    const auto convert = [&](const plan_outcome& each) { return fields_of(each, clouds[i].name); };
    all.append(nb::make_tuple(list_of(outcomes[i], convert), unexpected));
  }
  return all;
}

/// The scale curve, or ABIDE's neighbourhoods.
template <class Options, auto Measure>
nb::dict measure_cloud(const named_cloud& cloud, const nb::dict& options, nb::handle run) {
  settings given = settings_of(options);
  const auto geometry = take_options<geometry_options>(given);
  const auto chosen = parse_options<Options>(given);
  nb::dict fields = fields_of(without_gil(run, [&](const run_options& how) {
    const measured_cloud measured(cloud, geometry, how);
    auto result = Measure(measured.source(), chosen, how);
    measured.annotate(result.notes);
    return result;
  }));
  fields["parameters"] = dict_of(list_options(chosen));
  return fields;
}

/// A plan's one method and the local dimension, from one search.
nb::tuple pooled_and_local(const named_cloud& cloud, const estimate_plan& plan,
                           const nb::dict& local, nb::handle run) {
  const auto chosen = parse_options<local_options>(settings_of(local));
  const method_call& call = plan.calls.at(0);
  const method& pooling = find_method(call.name);
  plan_outcome pooled{{call.name}, pooling.options(call.options)};
  const local_estimate each = without_gil(run, [&](const run_options& how) {
    const dataset data = measured_cloud(cloud, plan.geometry, how).source().prepare(how);
    pooled.result = pooling.estimate(data, call.options, how);
    return local_dimensions(data, chosen, how);
  });
  return nb::make_tuple(fields_of(pooled, ""), column_of<double>(each.rows, &local_point::value));
}

using series = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

nb::dict over_delays(const series& values, const std::string& name, std::size_t max_delays,
                     const nb::dict& options, nb::handle run) {
  settings given = settings_of(options);
  const method& chosen = find_method(name);
  const delays_options asked{max_delays, take_options<embedding_options>(given),
                             [&](const dataset& data, const run_options& how) {
                               return chosen.estimate(data, given, how);
                             }};
  const option_list parameters = chosen.options(given);
  const delay_curve curve = without_gil(run, [&](const run_options& how) {
    return dimension_over_delays({values.data(), values.size()}, asked, how);
  });
  const auto convert = [&](const delay_step& step) {
    return fields_of(plan_outcome{{name, step.estimate}, parameters, {}, step.delays}, "");
  };
  nb::dict fields = dict_of(list_options(curve.embedding));
  fields["steps"] = list_of(curve.steps, convert);
  fields["plateau"] = curve.plateau ? nb::object(convert(*curve.plateau)) : nb::none();
  fields["notes"] = notes_of(curve.notes);
  fields["sentence"] = delay_verdict(curve.steps).text;
  return fields;
}

std::string report_of(const std::vector<named_cloud>& clouds,
                      const std::vector<std::pair<std::string, std::string>>& unusable,
                      const std::vector<std::string>& names, const nb::dict& options,
                      const std::string& title, const std::string& noun, nb::handle run) {
  const report_plan plan = with_geometry_and_groups(
      options, [&](const settings& rest) { return make_report_plan(names, rest); },
      &report_plan::estimates);
  page_options page{.title = title, .noun = noun};
  for (const auto& [subject, message] : unusable) page.failures.push_back({subject, message});
  return without_gil(run,
                     [&](const run_options& how) { return html_report(clouds, plan, page, how); });
}

nb::list list_methods(std::span<const method> list) {
#define GRAPHDIM_NAMES(function, name, ...) {name, #function},
  const std::map<std::string_view, const char*> functions{
      GRAPHDIM_FOR_EACH_METHOD(GRAPHDIM_NAMES) GRAPHDIM_FOR_EACH_DISCRETE_METHOD(GRAPHDIM_NAMES)};
#undef GRAPHDIM_NAMES
  return list_of(list, [&](const method& each) {
    return nb::make_tuple(each.name, functions.at(each.name), each.summary,
                          dict_of(each.options({})));
  });
}

}  // namespace

void bind_estimates(nb::module_& core) {
  nb::class_<estimate_plan>(core, "Plan").def_prop_ro("methods", [](const estimate_plan& plan) {
    return list_of(plan.calls, [](const method_call& call) { return call.name; });
  });
  core.def("make_plan", plan_of, nb::arg(), nb::arg(), nb::arg().none());
  core.def("methods", [] { return list_methods(methods()); });
  core.def("discrete_methods", [] { return list_methods(discrete_methods()); });
  core.def("abide_neighborhoods", measure_cloud<abide_options, abide_neighborhoods>);
  core.def("run_stack", run_stack);
  core.def("dimension_over_scale", measure_cloud<scale_options, dimension_over_scale>);
  core.def("pooled_and_local", pooled_and_local);
  core.def("dimension_over_delays", over_delays);
  core.def("html_report", report_of);

  core.def("suggest_lag",
           [](const series& values) { return suggest_lag({values.data(), values.size()}); });
  core.def("delay_embedding",
           [](const series& values, std::size_t delays, std::size_t lag, std::size_t stride) {
             return array_of(delay_embedding({values.data(), values.size()}, delays, lag, stride));
           });
}

}  // namespace graphdim::python
