#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/estimators/scale_curve.hpp>
#include <graphdim/estimators/spectrum.hpp>
#include <graphdim/plans/plan.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Results in words, the same for every program that shows them. A `subject` names the points, and
// may be empty.

namespace graphdim {

/// "The dimension of cells.csv is 3 (estimate 3.02, 95% interval 3 to 3)." A mixed cloud's sentence
/// names each part with its share, and an unresolved one's says what the value then means.
std::string sentence_of(const dimension_estimate& result, std::string_view subject = {});
std::string sentence_of(const scale_curve& curve, std::string_view subject = {});
std::string sentence_of(const local_estimate& local, std::string_view subject = {});
std::string sentence_of(const linear_spectrum& found, std::string_view subject = {});

/// What was measured, and what else the estimate holds: one sentence each.
std::vector<std::string> details_of(const dimension_estimate& result, std::string_view method);

/// "3 to 4" or "2.81 to 3.12"; empty if there is none.
std::string interval_text(const std::optional<dimension_interval>& interval);
/// For a table's cell: "single", "mixed: 3 (55%), 1 (45%)" or "unresolved"; empty if there is none.
std::string verdict_text(const dimension_estimate& result);
/// "cells.csv", "cells.csv, group 'B'" or "signal.csv with 3 delays".
std::string subject_text(std::string_view cloud, const std::optional<std::string>& group,
                         std::optional<std::size_t> delays);

/// What went wrong in one cloud's outcomes.
struct plan_failure {
  std::string subject;  ///< The cloud, with the group or the delays if only those failed.
  std::string message;  ///< It names the method if only some failed so.
  /// Whether the plan allows for it: a method that refuses under "all", or a small group, as long
  /// as something is left.
  bool is_expected = false;

  std::string text() const { return subject.empty() ? message : subject + ": " + message; }
};

/// The errors among the outcomes of `run_plan`. One that several share is given once.
std::vector<plan_failure> failures_of(std::span<const plan_outcome> outcomes,
                                      std::string_view cloud, const estimate_plan& plan);

/// The notes of many results as a short numbered list.
class footnotes {
 public:
  /// With `by_kind`, notes of one code share an entry although their figures differ, which suits
  /// many clouds. Without it only equal notes do.
  explicit footnotes(bool by_kind) : by_kind_(by_kind) {}

  /// Adds one result's notes, and returns their numbers from 1, as in "1,3".
  std::string add(std::span<const note> notes, std::string_view subject);
  /// One for each number. Where the figures differ, it says whose are quoted.
  std::vector<std::string> texts() const;
  /// The same for a list without numbers: each begins with the results that it is about.
  std::vector<std::string> texts_with_subjects() const;

 private:
  struct entry {
    std::string key;
    std::string text;
    std::string subject;
    std::size_t others = 0;
    bool varies = false;
  };

  bool by_kind_;
  std::vector<entry> entries_;
};

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/sentences.ipp>
#endif
