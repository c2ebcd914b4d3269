#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/report/detail/findings.hpp>
#include <graphdim/report/detail/html.hpp>
#include <graphdim/report/detail/plots.hpp>
#include <graphdim/report/detail/projection_plot.hpp>
#include <graphdim/report/detail/scree_plot.hpp>
#include <span>
#include <string>
#include <vector>

// One cloud's part of the page.

namespace graphdim::detail::page {

inline std::vector<std::string> note_texts(const std::vector<note>& notes) {
  std::vector<std::string> texts;
  texts.reserve(notes.size());
  for (const note& remark : notes) texts.push_back(remark.text);
  return texts;
}

/// The answer at a glance: "3", "3 · 2 · 1" for the largest parts of a mixed cloud, or "~23" if it
/// is unresolved.
inline std::string short_answer(const dimension_estimate& result) {
  constexpr std::size_t most_parts = 3;
  if (result.verdict != verdict_kind::mixed || result.parts.empty())
    return text(result.verdict == verdict_kind::unresolved ? "~" : "", result.dimension);
  std::vector<std::string> dimensions;
  for (std::size_t i = 0; i < std::min(result.parts.size(), most_parts); ++i)
    dimensions.push_back(text(result.parts[i].dimension));
  return joined(dimensions, " · ");
}

inline std::string answer_card(const cloud_findings& found, const std::string& title) {
  const dimension_estimate& result = found.answer();
  const std::string words =
      text_element("h2", sentence_of(result, title)) +
      text_element("p", joined(details_of(result, found.methods[0].name), " "), "muted") +
      html_list(note_texts(result.notes));
  return element("div", "card wide answer",
                 text_element("div", short_answer(result), "number") + element("div", "", words));
}

/// Leaves out the notes that the answer already shows.
inline std::string methods_card(const cloud_findings& found) {
  const std::vector<std::string> shown = note_texts(found.answer().notes);
  table_rows rows{{"Method", "Estimate", "95% interval", "Points", "Notes"}};
  for (const plan_outcome& each : found.methods) {
    const dimension_estimate& result = *each.result;
    std::vector<std::string> notes = note_texts(result.notes);
    std::erase_if(notes, [&](const auto& words) { return std::ranges::count(shown, words) > 0; });
    rows.push_back({each.name, fixed(result.value, 2), interval_text(result.interval),
                    grouped(result.rows_used), joined(notes, " ")});
  }
  std::vector<std::string> gaps;
  gaps.reserve(found.gaps.size());
  for (const plan_failure& gap : found.gaps) gaps.push_back(gap.text());
  const std::string missing = text(", and ", counted(gaps.size(), "result"), " left out");
  return folded("card wide", "Every method's numbers and notes" + (gaps.empty() ? "" : missing),
                html_table(rows) + html_list(gaps));
}

inline std::string groups_figure(std::span<const plan_outcome> outcomes) {
  std::vector<named_estimate> groups;
  for (const plan_outcome& each : outcomes)
    groups.push_back(
        {text(*each.group, " (", grouped(each.result->rows_used), ")"), &*each.result});
  return figure("groups", "By group", "With 95% intervals, and the points used in brackets.",
                comparison_plot(groups, false, full_width), true);
}

inline std::string scree_figure(const linear_spectrum& found) {
  std::vector<std::string> words{sentence_of(found)};
  for (const note& remark : found.notes)
    if (remark.code != "duplicates-merged") words.push_back(remark.text);  // the answer has that
  return figure("spectrum", "Principal components", joined(words, " "),
                scree_plot(found, full_width), true);
}

/// `title` names the cloud, and at most `most_points` of its points are drawn.
inline std::string cloud_cards(const cloud_findings& found, const std::string& title,
                               std::size_t most_points) {
  const std::string sample =
      found.panel_points > 0 ? text(" On ", grouped(found.panel_points), " sampled points.") : "";
  const bool has_posterior = !found.answer().posterior.empty();
  std::string cards = answer_card(found, title);
  if (!found.groups.empty()) cards += groups_figure(found.groups);
  if (has_posterior) {
    cards +=
        figure("posterior", "How sure it is", "The posterior. Dark bars make up the 95% interval.",
               posterior_plot(found.answer()));
  }
  if (found.curve) {
    cards +=
        figure("scales", "Dimension over scale",
               text("With its 95% band.", found.curve->plateau ? "" : " No plateau.", sample),
               scale_plot(*found.curve, has_posterior ? half_width : full_width), !has_posterior);
  }
  std::vector<named_estimate> methods;
  methods.reserve(found.methods.size());
  for (const plan_outcome& each : found.methods) methods.push_back({each.name, &*each.result});
  if (methods.size() > 1) {
    cards += figure("methods", "Methods side by side", "With 95% intervals." + sample,
                    comparison_plot(methods, true, half_width));
  }
  if (!found.projection.empty()) {
    const std::span drawn(found.projection.data(), std::min(found.projection.size(), most_points));
    cards +=
        figure("points", "Dimension at each point",
               text(grouped(drawn.size()), " points on their two principal coordinates."),
               projection_plot(drawn, std::max(plot_height, comparison_height(methods.size()))));
  }
  if (found.linear) cards += scree_figure(*found.linear);
  return element("section", "cards", cards + methods_card(found));
}

}  // namespace graphdim::detail::page
