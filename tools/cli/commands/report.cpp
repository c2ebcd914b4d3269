#include <algorithm>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/scales.hpp>

#include "commands/commands.hpp"
#include "commands/plan.hpp"
#include "commands/projection.hpp"
#include "io/words.hpp"
#include "show/page.hpp"

namespace graphdim::cli {
namespace {

/// The points as if each were a row of its own, which lets a sample stand for a whole file.
dataset as_own_rows(const dataset& data) {
  const provenance& origin = data.origin();
  return {
      data.space(),
      {.rows = data.size(),
       .columns = origin.columns,
       .first_copy = std::make_shared<std::vector<point_index>>(detail::first_indices(data.size())),
       .row_of_point = detail::first_indices(data.size()),
       .varying_columns = origin.varying_columns,
       .unit = origin.unit}};
}

class report_maker {
 public:
  explicit report_maker(const request& asked)
      : asked_(asked), plans_(method_plan(asked, "all", {&scales_, &local_}).first_and_rest()) {}

  /// A panel that fails is named in the page, and the others go on.
  file_report make(const data_case& data) const {
    file_report report{data.about};
    failure_log missing;
    const auto try_panel = [&](const auto& work) {
      try {
        work();
      } catch (const error& failure) {
        missing.add(data.about, failure.what());
      }
    };
    const bool can_sample = asked_.geometry.input != input_kind::neighbors;
    const dataset sample =
        data.source.prepare(data.run(), can_sample ? asked_.panel_points : max_rows);
    if (sample.size() + sample.origin().duplicates < sample.origin().rows)
      report.panel_points = sample.size();

    try_panel([&] { report.methods = plans_.first.run(data, missing, missing); });
    try_panel([&] {
      for (answer& other :
           plans_.second.run({data.file, data.about, sample, data.notes}, missing, missing))
        report.methods.push_back(std::move(other));
    });
    require(!report.methods.empty(), "there is nothing to report");
    if (!asked_.reading.labels.empty())
      try_panel([&] { report.groups = plans_.first.run_by_group(data, missing, missing); });
    try_panel([&] {
      report.curve =
          dimension_over_scale(sample, parse_options<scale_options>(scales_.given), data.run());
    });
    if (sample.offers().any_distance)
      try_panel([&] { add_projection(sample, data.run(), report); });
    for (const auto& [about, message] : missing.entries)
      report.failures.push_back(about.group ? text("Group ", in_quotes(*about.group), ": ", message)
                                            : message);
    return report;
  }

  std::vector<std::pair<std::string, option_list>> panel_settings() const {
    return {{scales_.name, scales_.parameters()}, {local_.name, local_.parameters()}};
  }

 private:
  void add_projection(const dataset& sample, const run_options& run, file_report& report) const {
    const local_estimate local =
        local_dimensions(as_own_rows(sample), parse_options<local_options>(local_.given), run);
    const auto places = project(sample, asked_.files.size() > 4 ? 1500 : 5000);
    for (std::size_t i = 0; i < places.size(); ++i)
      report.projection.push_back({places[i], local.rows[i].dimension});
  }

  const request& asked_;
  configurable scales_ = configurable_for<scale_options>("scales");
  configurable local_ = configurable_for<local_options>("local");
  std::pair<method_plan, method_plan> plans_;
};

}  // namespace

int run_report(const request& asked) {
  const report_maker maker(asked);
  output_file out(asked.output, asked.inputs());
  page content{
      .title = asked.title, .arguments = asked.arguments, .settings = maker.panel_settings()};
  failure_log failures;
  for_each_case(asked, failures,
                [&](const data_case& data) { content.files.push_back(maker.make(data)); });
  clear_progress();
  if (content.files.empty()) return 1;
  for (const auto& [about, message] : failures.entries)
    content.failures.push_back(about.describe() + ": " + message);
  out.write(html_of(content));
  out.commit();
  if (!out.is_standard_output()) tell_user("wrote " + asked.output);
  return failures.exit_status();
}

}  // namespace graphdim::cli
