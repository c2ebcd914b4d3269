#include <graphdim/plans/neighborhoods.hpp>

#include "commands/commands.hpp"
#include "commands/inputs.hpp"
#include "io/words.hpp"
#include "show/formats.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {

int run_compare(const request& asked) {
  if (asked.reading.skip_bad_rows)
    throw usage_error("compare needs the same rows in every view, so it cannot skip any");
  const auto options = parse_options<compare_options>(asked.options);
  output_file out(asked.output, asked.inputs());
  request with_names = asked;
  with_names.reading.keep_row_names = true;
  failure_log failures;
  std::vector<input_cloud> inputs;
  for_each_cloud(with_names, failures, [&](const input_cloud& input, const run_options& /*run*/) {
    require_finite(input.contents());
    if (!inputs.empty()) {
      require_same_order(inputs[0].contents().row_names, input.contents().row_names, "rows",
                         inputs[0].about().file_name());
    }
    inputs.push_back(input);
  });
  if (const int status = failures.finish(); status != 0) return status;
  if (inputs.size() < 2)
    throw usage_error("compare takes two or more views: files, arrays of a file, or --stack-axis");

  std::vector<named_cloud> clouds;
  std::vector<subject> subjects;
  clouds.reserve(inputs.size());
  subjects.reserve(inputs.size());
  for (const input_cloud& input : inputs) {
    clouds.push_back(input.for_library());
    subjects.push_back(input.about());
  }
  const run_options run = run_options_for(asked, "compare");
  const compare_finding found{
      subjects, options, compare_stack(measured_views(clouds, asked.geometry, run), options, run)};
  clear_progress();
  for (const named_cloud& cloud : clouds)
    for (const note& remark : cloud.notes) tell_user(cloud.name + ": " + remark.text);
  if (asked.format == output_format::json) out.write(json_lines(found));
  if (asked.format == output_format::csv) write_csv(out, found);
  if (asked.format == output_format::text) write_text(out, found);
  out.commit();
  return 0;
}

}  // namespace graphdim::cli
