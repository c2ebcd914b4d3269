#include <algorithm>
#include <graphdim/estimators/delays.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/scales.hpp>

#include "commands/commands.hpp"
#include "commands/plan.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// For the formats that have no place for them.
void tell_notes(const subject& about, const std::vector<note>& notes) {
  for (const note& remark : notes) tell_user(about.describe() + ": " + remark.text);
}

/// Puts the rows back among those that were skipped.
void fill_rows(const local_estimate& result, const data_case& data, local_finding& found) {
  const table& input = data.file.contents();
  found.rows.resize(std::max(input.file_rows, (result.rows.size() - 1) * data.stride + 1));
  const bool has_names = !input.row_names.empty() && found.rows.size() == input.file_rows;
  if (has_names) found.row_names.resize(found.rows.size());
  for (std::size_t i = 0; i < result.rows.size(); ++i) {
    const local_point& point = result.rows[i];
    const std::size_t row = input.file_row(i * data.stride);
    found.rows[row] = {point.dimension, point.value, point.interval, point.radius};
    if (has_names) found.row_names[row] = input.row_names[i * data.stride];
  }
}

}  // namespace

int run_estimate(const request& asked) {
  const method_plan plan(asked, std::string(methods().front().name));
  const std::vector<std::size_t>& delays = asked.geometry.delays;
  failure_log skipped;
  std::vector<delay_step> steps;
  return find_and_write<answer>(asked, [&](const data_case& data, failure_log& failures) {
    if (!asked.reading.labels.empty()) return plan.run_by_group(data, failures, skipped);
    if (delays.size() > 2 && data.about.delays == delays.front()) steps.clear();
    std::vector<answer> answers = plan.run(data, failures, skipped);
    if (delays.size() <= 2 || answers.empty()) return answers;
    steps.push_back({*data.about.delays, answers[0].estimate});
    if (data.about.delays == delays.back())
      answers[0].estimate.notes.push_back(delay_verdict(steps));
    return answers;
  });
}

int run_scales(const request& asked) {
  configurable scales = configurable_for<scale_options>("scales");
  apply_settings(asked.settings, {&scales});
  const auto options = parse_options<scale_options>(scales.given);
  return find_and_write<curve_finding>(asked, [&](const data_case& data, failure_log&) {
    scale_curve curve = dimension_over_scale(data.source, options, data.run());
    data.annotate(curve.notes);
    if (asked.format == output_format::csv) tell_notes(data.about, curve.notes);
    return std::vector<curve_finding>{{data.about, scales.parameters(), std::move(curve)}};
  });
}

int run_local(const request& asked) {
  configurable local = configurable_for<local_options>("local");
  apply_settings(asked.settings, {&local});
  const auto options = parse_options<local_options>(local.given);
  request with_names = asked;
  with_names.reading.keep_row_names = asked.format != output_format::text;
  return find_and_write<local_finding>(with_names, [&](const data_case& data, failure_log&) {
    local_estimate result = local_dimensions(data.source, options, data.run());
    data.annotate(result.notes);
    if (asked.format == output_format::csv) tell_notes(data.about, result.notes);
    std::vector<local_finding> found{{.about = data.about,
                                      .parameters = local.parameters(),
                                      .k = result.k,
                                      .median = result.median,
                                      .points = result.points,
                                      .columns = result.columns,
                                      .notes = result.notes}};
    fill_rows(result, data, found[0]);
    return found;
  });
}

int run_methods(const request& /*asked*/) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](std::string_view name, std::string_view summary,
                       const option_list& options) {
    rows.push_back({std::string(name), std::string(summary)});
    rows.push_back({"", "  " + options_text(options)});
  };
  for (const method& each : methods()) add(each.name, each.summary, each.options({}));
  add("scales", "The command for the dimension over scale", list_options(scale_options()));
  add("local", "The command for the dimension at each point", list_options(local_options()));
  output_file out("", {});
  out.write(aligned(rows, "ll"));
  out.commit();
  return 0;
}

}  // namespace graphdim::cli
