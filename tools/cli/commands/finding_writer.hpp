#pragma once

#include <graphdim/plans/plan.hpp>
#include <utility>
#include <vector>

#include "request.hpp"
#include "show/formats.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {

/// Those of `--set`, for the command of that name.
template <class Options>
Options options_of(const request& asked, const char* name) {
  const option_owner owner = owner_of<Options>(name);
  return parse_options<Options>(route_options(asked.options, {&owner, 1})[0].options);
}

/// Writes findings in the requested format. JSON lines go out as they come. If nothing is found,
/// no file is written.
template <class Finding>
class finding_writer {
 public:
  explicit finding_writer(const request& asked)
      : format_(asked.format), out_(asked.output, asked.inputs()) {}

  void add(Finding found) {
    has_any_ = true;
    if (format_ != output_format::json) return findings_.push_back(std::move(found));
    clear_progress();
    out_.write(json_line(found));
    out_.flush();
  }

  void finish() {
    clear_progress();
    if (format_ == output_format::csv) write_csv(out_, findings_);
    if (format_ == output_format::text) write_text(out_, findings_);
    if (has_any_) out_.commit();
  }

 private:
  output_format format_;
  output_file out_;
  std::vector<Finding> findings_;
  bool has_any_ = false;
};

}  // namespace graphdim::cli
