#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/core/wording.hpp>
#include <graphdim/plans/sentences.hpp>
#include <set>

namespace graphdim {
namespace detail {

inline std::string of_subject(std::string_view subject) {
  return subject.empty() ? "" : " of " + wording::printable(subject);
}

/// "about 26 (estimate 25.71, 95% interval 22 to 30)", or without "about" if the interval admits no
/// other whole number.
inline std::string dimension_phrase(const dimension_estimate& result) {
  const auto& interval = result.interval;
  const bool is_unsure =
      interval && (interval->low <= result.dimension - 1 || interval->high >= result.dimension + 1);
  return text(is_unsure ? "about " : "", result.dimension, " (estimate ",
              wording::fixed(result.value, 2),
              interval ? ", 95% interval " + interval_text(interval) : "", ")");
}

inline bool is_same_failure(const plan_outcome& a, const plan_outcome& b) {
  return !a.result && !b.result && a.error == b.error;
}

/// Whether they all failed, and for one reason.
inline bool fail_alike(std::span<const plan_outcome> outcomes) {
  return std::ranges::all_of(outcomes,
                             [&](const auto& each) { return is_same_failure(each, outcomes[0]); });
}

inline bool has_result(std::span<const plan_outcome> outcomes) {
  return std::ranges::any_of(outcomes, [](const auto& each) { return each.result.has_value(); });
}

}  // namespace detail

GRAPHDIM_INLINE std::string sentence_of(const dimension_estimate& result,
                                        std::string_view subject) {
  const std::string start = "The dimension" + detail::of_subject(subject);
  if (result.verdict == verdict_kind::unresolved) {
    return start +
           " stands still at no scale that this sample reaches. What the sample resolves is " +
           detail::dimension_phrase(result) + ".";
  }
  if (result.verdict != verdict_kind::mixed || result.parts.empty())
    return start + " is " + detail::dimension_phrase(result) + ".";
  std::vector<std::string> parts;
  parts.reserve(result.parts.size());
  for (const auto& [dimension, share] : result.parts) {
    parts.push_back(detail::text(dimension, " for ", wording::percent(share),
                                 parts.empty() ? " of the points" : ""));
  }
  return start + " is mixed: " + wording::listed(parts) + ".";
}

GRAPHDIM_INLINE std::string sentence_of(const scale_curve& curve, std::string_view subject) {
  using wording::fixed, wording::rounded;
  const std::string start = "The dimension" + detail::of_subject(subject);
  if (const auto& plateau = curve.plateau) {
    return detail::text(start, " stays near ", fixed(plateau->value, 2), " (",
                        interval_text(plateau->interval), ") at radii from ",
                        rounded(curve.scales[plateau->first].radius), " to ",
                        rounded(curve.scales[plateau->last].radius), ".");
  }
  if (curve.scales.empty()) return start + " was measured at no scale.";
  return detail::text(start, " changes with scale, from ", fixed(curve.scales.front().value, 2),
                      " to ", fixed(curve.scales.back().value, 2), ".");
}

GRAPHDIM_INLINE std::string sentence_of(const local_estimate& local, std::string_view subject) {
  return detail::text("The median local dimension", detail::of_subject(subject), " is ",
                      wording::fixed(local.median, 2), ", from up to ",
                      wording::counted(local.k, "neighbour"), " a point.");
}

GRAPHDIM_INLINE std::string sentence_of(const linear_spectrum& found, std::string_view subject) {
  const auto rank = static_cast<std::size_t>(found.signal_rank);
  return detail::text(
      rank == 0 ? "No principal component" : wording::counted(rank, "principal component"),
      detail::of_subject(subject), rank > 1 ? " stand" : " stands",
      " above the noise (participation ratio ", wording::fixed(found.participation_ratio, 2),
      ", effective rank ", wording::fixed(found.effective_rank, 2), ").");
}

GRAPHDIM_INLINE std::vector<std::string> details_of(const dimension_estimate& result,
                                                    std::string_view method) {
  using wording::counted, wording::rounded, wording::text;
  std::vector<std::string> sentences{
      text("Method ", method, ", on ",
           result.rows_used < result.points ? wording::grouped(result.rows_used) + " of " : "",
           counted(result.points, "point"),
           result.columns > 0 ? " in " + counted(result.columns, "column") : "", ".")};
  if (result.scale)
    sentences.push_back(text("It holds at distances of about ", rounded(*result.scale), "."));
  if (result.noise)
    sentences.push_back(text("The noise is about ", rounded(*result.noise), " a coordinate."));
  if (const auto& rank = result.linear_rank) {
    sentences.push_back(text("PCA needs ",
                             counted(static_cast<std::size_t>(rank->at_90), "component"),
                             " for 90% of the variance and ", rank->at_99, " for 99%."));
  }
  return sentences;
}

GRAPHDIM_INLINE std::string interval_text(const std::optional<dimension_interval>& interval) {
  if (!interval) return "";
  const auto [low, high] = *interval;
  const int digits = low == std::floor(low) && high == std::floor(high) ? 0 : 2;
  return wording::fixed(low, digits) + " to " + wording::fixed(high, digits);
}

GRAPHDIM_INLINE std::string verdict_text(const dimension_estimate& result) {
  if (!result.verdict) return "";
  std::vector<std::string> parts;
  if (result.verdict == verdict_kind::mixed) {
    for (const auto& [dimension, share] : result.parts)
      parts.push_back(detail::text(dimension, " (", wording::percent(share), ")"));
  }
  return detail::text(verdict_name(*result.verdict), parts.empty() ? "" : ": ",
                      wording::joined(parts));
}

GRAPHDIM_INLINE std::string subject_text(std::string_view cloud,
                                         const std::optional<std::string>& group,
                                         std::optional<std::size_t> delays) {
  return detail::text(cloud, group && !cloud.empty() ? ", " : "",
                      group ? "group " + wording::in_quotes(*group) : "",
                      delays ? " with " + wording::counted(*delays, "delay") : "");
}

GRAPHDIM_INLINE std::vector<plan_failure> failures_of(std::span<const plan_outcome> outcomes,
                                                      std::string_view cloud,
                                                      const estimate_plan& plan) {
  if (outcomes.empty()) return {};
  if (detail::fail_alike(outcomes) && !outcomes[0].group)
    return {{std::string(cloud), outcomes[0].error}};
  std::vector<plan_failure> failures;
  const std::size_t calls = plan.calls.size();
  for (std::size_t first = 0; first + calls <= outcomes.size(); first += calls) {
    const auto together = outcomes.subspan(first, calls);
    const std::string subject = subject_text(cloud, together[0].group, together[0].delays);
    const bool is_expected = together[0].group ? detail::has_result(outcomes)
                                               : plan.all_methods && detail::has_result(together);
    if (detail::fail_alike(together)) {
      failures.push_back({subject, together[0].error, is_expected});
      continue;
    }
    for (const plan_outcome& each : together) {
      if (each.result) continue;
      const std::string method = each.error.starts_with(each.name) ? "" : each.name + ": ";
      failures.push_back({subject, method + each.error, is_expected});
    }
  }
  return failures;
}

GRAPHDIM_INLINE std::string footnotes::add(std::span<const note> notes, std::string_view subject) {
  std::set<std::size_t> numbers;
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const note& remark = notes[i];
    // A result's second note of one code is another kind than its first.
    const auto earlier = std::ranges::count(notes.first(i), remark.code, &note::code);
    const std::string key = by_kind_ ? detail::text(remark.code, ' ', earlier) : remark.text;
    const auto found = std::ranges::find(entries_, key, &entry::key);
    numbers.insert(static_cast<std::size_t>(found - entries_.begin()) + 1);
    if (found == entries_.end()) {
      entries_.push_back({key, remark.text, std::string(subject)});
    } else {
      ++found->others;
      found->varies = found->varies || found->text != remark.text;
    }
  }
  std::vector<std::string> marks;
  marks.reserve(numbers.size());
  for (const std::size_t number : numbers) marks.push_back(std::to_string(number));
  return wording::joined(marks, ",");
}

GRAPHDIM_INLINE std::vector<std::string> footnotes::texts() const {
  std::vector<std::string> lines;
  for (const entry& each : entries_) {
    const std::string whose = detail::text(" (That is for ", each.subject, "; the details vary in ",
                                           wording::counted(each.others, "more result"), ".)");
    lines.push_back(each.text + (each.varies ? whose : ""));
  }
  return lines;
}

GRAPHDIM_INLINE std::vector<std::string> footnotes::texts_with_subjects() const {
  std::vector<std::string> lines;
  lines.reserve(entries_.size());
  for (const entry& each : entries_) {
    const std::string others = detail::text(" and ", wording::grouped(each.others), " more");
    lines.push_back(detail::text(each.subject, each.others > 0 ? others : "", ": ", each.text,
                                 each.varies ? " (That is for the first; the details vary.)" : ""));
  }
  return lines;
}

}  // namespace graphdim
