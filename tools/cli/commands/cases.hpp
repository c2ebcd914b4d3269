#pragma once

#include <functional>
#include <vector>

#include "commands/input_file.hpp"
#include "io/output_file.hpp"
#include "show/formats.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {

/// Points to estimate: a file, or one embedding of it.
struct data_case {
  const input_file& file;
  subject about;
  data_source source;
  std::vector<note> notes{};
  std::size_t stride = 1;  ///< The file's rows from one point of an embedding to the next.

  const run_options& run() const { return file.run(); }
  void annotate(std::vector<note>& found) const {
    file.annotate(found);
    found.insert(found.end(), notes.begin(), notes.end());
  }
};

/// Tells the user of each failure as it happens, and keeps them for the exit status.
struct failure_log {
  std::vector<std::pair<subject, std::string>> entries;

  void add(const subject& about, const std::string& message) {
    tell_user(about.describe() + ": " + message);
    entries.emplace_back(about, message);
  }
  int exit_status() const { return entries.empty() ? 0 : 1; }
};

run_options run_options_for(const request& asked, const std::string& name);

enum class clouds_in_a_file { any, one };

/// Visits each cloud of each file. One that cannot be used is logged, and the others go on.
void for_each_file(const request& asked, failure_log& failures,
                   const std::function<void(const input_file&)>& visit,
                   clouds_in_a_file allowed = clouds_in_a_file::any);
void for_each_case(const request& asked, failure_log& failures,
                   const std::function<void(const data_case&)>& visit);

/// Runs `find` on every case and writes what it returns in the requested format. JSON lines go out
/// as they come. If nothing is found, no file is written.
template <class Finding>
int find_and_write(
    const request& asked,
    const std::function<std::vector<Finding>(const data_case&, failure_log&)>& find) {
  output_file out(asked.output, asked.inputs());
  failure_log failures;
  std::vector<Finding> findings;
  bool found_any = false;
  for_each_case(asked, failures, [&](const data_case& data) {
    for (Finding& found : find(data, failures)) {
      found_any = true;
      clear_progress();
      if (asked.format == output_format::json) {
        out.write(json_line(found));
        out.flush();
      } else {
        findings.push_back(std::move(found));
      }
    }
  });
  clear_progress();
  if (asked.format == output_format::csv) write_csv(out, findings);
  if (asked.format == output_format::text) write_text(out, findings);
  if (found_any) out.commit();
  return failures.exit_status();
}

}  // namespace graphdim::cli
