#include <algorithm>
#include <graphdim/report/report.hpp>

#include "commands/commands.hpp"
#include "commands/inputs.hpp"
#include "io/output_file.hpp"
#include "io/words.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {
namespace {

/// Undoes the shell's order, in which layer_10 comes before layer_2. A file moves only past those
/// that differ from it by a number, so an order such as `input block_* output` stays.
void sort_by_numbers(std::vector<std::string>& files) {
  const auto belongs_before = [](const std::string& a, const std::string& b) {
    const wording::name_order order = wording::compare_names(a, b);
    return order.precedes && order.by_number;
  };
  for (std::size_t next = 1; next < files.size(); ++next)
    for (std::size_t i = next; i > 0 && belongs_before(files[i], files[i - 1]); --i)
      std::swap(files[i], files[i - 1]);
}

std::string command_line(const std::vector<std::string>& arguments) {
  std::string line = "graphdim";
  for (const std::string& word : arguments) line += text(' ', shell_word(word));
  return line;
}

}  // namespace

int run_report(const request& asked) {
  report_plan plan = make_report_plan(asked.methods, asked.options);
  plan.estimates.geometry = asked.geometry;
  plan.estimates.groups = asked.groups;
  plan.panel_points = asked.panel_points;
  report_builder report(plan);
  output_file out(asked.output, asked.inputs());
  page_options page{.title = asked.title, .made_by = command_line(asked.arguments), .noun = "file"};

  request in_order = asked;
  sort_by_numbers(in_order.files);
  failure_log failures;
  for_each_batch(in_order, failures, [&](const cloud_batch& batch, const run_options& run) {
    std::vector<std::vector<plan_failure>> found = report.add(batch.clouds, run);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!batch.inputs[i].about().array.empty()) page.noun = "array";
      for (plan_failure& failure : found[i]) {
        if (!failure.is_expected) failure.message = batch.inputs[i].explained(failure.message);
        failures.add(failure);
      }
    }
  });
  const int status = failures.finish();
  if (report.empty()) return 1;
  page.failures = failures.errors();
  out.write(report.page(page));
  out.commit();
  if (!out.is_standard_output()) tell_user("wrote " + asked.output);
  return status;
}

}  // namespace graphdim::cli
