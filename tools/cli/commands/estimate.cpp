#include <algorithm>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/plans/neighborhoods.hpp>
#include <graphdim/plans/stack.hpp>
#include <sstream>

#include "commands/commands.hpp"
#include "commands/finding_writer.hpp"
#include "commands/inputs.hpp"
#include "io/words.hpp"
#include "show/formats.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {
namespace {

std::optional<calibration> calibration_of(const request& asked) {
  if (asked.calibration_file.empty()) return std::nullopt;
  return naming_errors(asked.calibration_file, [&] {
    constexpr std::size_t beyond_any_real_one = 16'000'000;
    const file_bytes file = without_byte_order_mark(map_file(asked.calibration_file));
    std::istringstream words(std::string(file.view.substr(0, beyond_any_real_one)));
    return load_calibration(words);
  });
}

/// Writes what `find(input, geometry, about, run)` gives for each cloud and embedding.
template <class Finding>
int find_and_write(const request& asked, const auto& find) {
  finding_writer<Finding> out(asked);
  failure_log failures;
  for_each_cloud(asked, failures, [&](const input_cloud& input, const run_options& run) {
    for (const geometry_options& geometry : each_embedding(asked.geometry)) {
      subject about = input.about();
      if (!geometry.embed.empty()) about.delays = geometry.embed[0];
      try {
        out.add(find(input, geometry, about, run));
      } catch (const error& failure) {
        failures.add({about.describe(), input.explained(failure.what())});
      }
    }
  });
  out.finish();
  return failures.finish();
}

/// Puts the rows back among those that were skipped, or that an embedding stepped over.
void spread_rows(const table& input, local_finding& found) {
  const std::vector<local_point>& points = found.summary.rows;
  const std::size_t stride = found.summary.stride;
  found.rows.resize(std::max(input.file_rows, (points.size() - 1) * stride + 1));
  const bool has_names = !input.row_names.empty() && found.rows.size() == input.file_rows;
  if (has_names) found.row_names.resize(found.rows.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t row = input.file_row(i * stride);
    found.rows[row] = i;
    if (has_names) found.row_names[row] = input.row_names[i * stride];
  }
}

}  // namespace

int run_estimate(const request& asked) {
  estimate_plan plan = make_plan(asked.methods, asked.options, calibration_of(asked));
  plan.geometry = asked.geometry;
  plan.groups = asked.groups;
  finding_writer<answer> out(asked);
  failure_log failures;
  for_each_batch(asked, failures, [&](const cloud_batch& batch, const run_options& run) {
    auto outcomes = estimate_stack(batch.clouds, plan, run);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      const input_cloud& input = batch.inputs[i];
      for (plan_failure& failure : failures_of(outcomes[i], batch.clouds[i].name, plan)) {
        if (!failure.is_expected) failure.message = input.explained(failure.message);
        failures.add(failure);
      }
      for (plan_outcome& each : outcomes[i]) {
        if (!each.result) continue;
        subject about = input.about();
        about.group = each.group;
        about.delays = each.delays;
        out.add({about, each.name, std::move(each.parameters), std::move(*each.result)});
      }
    }
  });
  out.finish();
  return failures.finish();
}

int run_scales(const request& asked) {
  const auto options = options_of<scale_options>(asked, "scales");
  const auto find = [&](const input_cloud& input, const geometry_options& geometry,
                        const subject& about, const run_options& run) {
    const named_cloud named = input.for_library();
    const measured_cloud cloud(named, geometry, run);
    curve_finding found{about, list_options(options),
                        dimension_over_scale(cloud.source(), options, run)};
    cloud.annotate(found.summary.notes);
    return found;
  };
  return find_and_write<curve_finding>(asked, find);
}

int run_local(const request& asked) {
  const local_plan plan = make_local_plan(asked.options);
  request with_names = asked;
  with_names.reading.keep_row_names = asked.format != output_format::text;
  const auto queries =
      asked.queries_file.empty() ? std::nullopt : std::optional(read_queries(with_names));
  const auto find = [&](const input_cloud& input, const geometry_options& geometry,
                        const subject& about, const run_options& run) {
    const named_cloud cloud = input.for_library();
    if (queries) require_same_columns(input.contents(), queries->contents());
    local_finding found{
        about, plan.parameters,
        queries ? graphdim::run_local(cloud, queries->for_library(), plan, geometry, run)
                : graphdim::run_local(cloud, plan, geometry, run)};
    if (queries) found.queries = queries->about().file_name();
    spread_rows((queries ? *queries : input).contents(), found);
    return found;
  };
  return find_and_write<local_finding>(with_names, find);
}

int run_methods(const request& /*asked*/) {
  text_rows rows;
  const auto add = [&](std::string_view name, std::string_view summary,
                       const option_list& options) {
    rows.push_back({std::string(name), std::string(summary)});
    rows.push_back({"", "  " + options_text(options)});
  };
  for (const auto list : {methods(), discrete_methods()})
    for (const method& each : list) add(each.name, each.summary, each.options({}));
  add("spectrum", "The command for the principal components",
      list_options(spectrum_options{.coordinates = false}));
  add("scales", "The command for the dimension over scale", list_options(scale_options()));
  add("local", "The command for the dimension at each point", list_options(local_options()));
  add("compare", "The command for two views of the same rows", list_options(compare_options()));
  output_file out("", {});
  out.write(aligned(rows, "ll"));
  out.commit();
  return 0;
}

}  // namespace graphdim::cli
