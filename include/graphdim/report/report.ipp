#pragma once

#include <graphdim/plans/stack.hpp>
#include <graphdim/report/detail/examine.hpp>
#include <graphdim/report/detail/page.hpp>
#include <graphdim/report/report.hpp>
#include <utility>

namespace graphdim {

GRAPHDIM_INLINE report_plan make_report_plan(const std::vector<std::string>& names,
                                             const settings& options) {
  report_plan plan{make_plan(names.empty() ? std::vector<std::string>{"all"} : names)};
  std::vector<option_owner> owners{owner_of<scale_options>("scales"),
                                   owner_of<local_options>("local")};
  for (const method_call& call : plan.estimates.calls)
    owners.push_back({call.name, find_method(call.name).options});
  const std::vector<method_call> shares = route_options(options, owners);
  plan.scales = parse_options<scale_options>(shares[0].options);
  plan.local = parse_options<local_options>(shares[1].options);
  plan.estimates.calls.assign(shares.begin() + 2, shares.end());
  return plan;
}

GRAPHDIM_INLINE report_builder::report_builder(report_plan plan) : plan_(std::move(plan)) {
  constexpr std::size_t fewest_panel_points = 100;
  detail::check_plan(plan_.estimates);
  detail::require<option_error>(plan_.panel_points >= fewest_panel_points,
                                "panel_points must be at least ", fewest_panel_points);
}

GRAPHDIM_INLINE std::vector<std::vector<plan_failure>> report_builder::add(
    std::span<const named_cloud> clouds, const run_options& run) {
  // One for each cloud and embedding. Those that fail have no methods, and the reason as a gap.
  const std::vector<geometry_options> embeddings = each_embedding(plan_.estimates.geometry);
  std::vector<detail::page::cloud_findings> found(clouds.size() * embeddings.size());
  const auto examine_cloud = [&](std::size_t cloud, const run_options& share) {
    for (std::size_t i = 0; i < embeddings.size(); ++i) {
      auto& each = found[cloud * embeddings.size() + i];
      const auto failure = detail::failure_of(
          [&] { each = detail::page::examine(clouds[cloud], embeddings[i], plan_, share); });
      if (!failure) continue;
      each = {.name = clouds[cloud].name, .gaps = {{"", failure->error}}};
      if (!embeddings[i].embed.empty()) each.delays = embeddings[i].embed[0];
    }
  };
  detail::across_clouds(detail::sizes_of(clouds), run, examine_cloud);

  seed_ = run.seed;
  std::vector<std::vector<plan_failure>> failures(clouds.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const bool has_answer = !found[i].methods.empty();
    for (const plan_failure& gap : found[i].gaps) {
      const std::string subject = found[i].subject() + (gap.subject.empty() ? "" : ", ");
      failures[i / embeddings.size()].push_back({subject + gap.subject, gap.message, has_answer});
    }
    if (has_answer) clouds_.push_back(std::move(found[i]));
  }
  return failures;
}

GRAPHDIM_INLINE std::string report_builder::page(const page_options& options) const {
  if (empty()) {
    detail::fail(options.failures.empty() ? "there is no cloud to report on"
                                          : options.failures[0].text());
  }
  return detail::page::html_of(clouds_, plan_, options, seed_);
}

GRAPHDIM_INLINE std::string html_report(std::span<const named_cloud> clouds,
                                        const report_plan& plan, const page_options& options,
                                        const run_options& run) {
  report_builder builder(plan);
  page_options with_failures = options;
  for (const auto& of_cloud : builder.add(clouds, run))
    for (const plan_failure& failure : of_cloud)
      if (!failure.is_expected) with_failures.failures.push_back(failure);
  return builder.page(with_failures);
}

GRAPHDIM_INLINE std::string html_report(const named_cloud& cloud, const report_plan& plan,
                                        const page_options& options, const run_options& run) {
  return html_report(std::span(&cloud, 1), plan, options, run);
}

}  // namespace graphdim
