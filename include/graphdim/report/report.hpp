#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/scales.hpp>
#include <graphdim/plans/plan.hpp>
#include <graphdim/plans/sentences.hpp>
#include <graphdim/report/detail/findings.hpp>
#include <span>
#include <string>
#include <vector>

// One web page of plots for any number of clouds. It loads nothing else, and every name in it stays
// text.

namespace graphdim {

struct report_plan {
  estimate_plan estimates = make_plan({"all"});  ///< The first method gives the answer.
  scale_options scales{};
  local_options local{};
  /// The answer is that of the whole cloud. The other panels use a sample of this size.
  std::size_t panel_points = 10'000;
};

/// As `make_plan`, but no name means all methods, and the options also reach `scales` and `local`.
report_plan make_report_plan(const std::vector<std::string>& names, const settings& options = {});

struct page_options {
  std::string title{};         ///< If empty, the page makes one.
  std::string made_by{};       ///< The command or the code that would make the page again.
  std::string noun = "cloud";  ///< What one cloud is, such as "layer". Its plural adds an s.
  std::vector<plan_failure> failures{};  ///< The clouds to name as unusable.
};

/// Gathers clouds a few at a time, so that they need not all be in memory at once.
class report_builder {
 public:
  /// Throws `option_error` on a faulty plan.
  explicit report_builder(report_plan plan = {});

  /// Computes every panel of these clouds, side by side, and keeps nothing that they borrow.
  /// Returns what failed, for each cloud. A missing panel or method `is_expected`, and the page
  /// names it. A cloud that gives no answer is not, and is left to `page_options::failures`.
  std::vector<std::vector<plan_failure>> add(std::span<const named_cloud> clouds,
                                             const run_options& run = {});

  /// Whether no cloud has given an answer yet.
  bool empty() const { return clouds_.empty(); }
  /// The HTML, with the clouds in the order added. Throws `data_error` if it is `empty()`.
  std::string page(const page_options& options = {}) const;

 private:
  report_plan plan_;
  std::uint64_t seed_ = 0;
  std::vector<detail::page::cloud_findings> clouds_;
};

/// The page of these clouds, which names any that cannot be used. Throws `data_error` if none can
/// be used.
std::string html_report(std::span<const named_cloud> clouds, const report_plan& plan = {},
                        const page_options& options = {}, const run_options& run = {});

/// The page of one cloud, as in `html_report({"cells", points})`.
std::string html_report(const named_cloud& cloud, const report_plan& plan = {},
                        const page_options& options = {}, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/report/report.ipp>
#endif
