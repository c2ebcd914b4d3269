#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/version.hpp>
#include <graphdim/report/detail/assets.hpp>
#include <graphdim/report/detail/cloud_cards.hpp>
#include <graphdim/report/detail/profile_plot.hpp>
#include <graphdim/report/report.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The page as a whole.

namespace graphdim::detail::page {

/// The names without what they all share: a folder or a file in front, and an extension behind.
inline std::vector<std::string> distinct_parts(std::span<const cloud_findings> clouds) {
  const std::string_view first = clouds[0].name;
  std::size_t front = first.size();
  std::size_t back = first.size();
  for (const cloud_findings& each : clouds) {
    const std::string_view name = each.name;
    while (!name.starts_with(first.substr(0, front))) --front;
    while (!name.ends_with(first.substr(first.size() - back))) --back;
  }
  front = first.substr(0, front).find_last_of("/:") + 1;  // 0 if there is none
  back = first.size() - std::min(first.find('.', first.size() - back), first.size());
  std::vector<std::string> names;
  for (const cloud_findings& each : clouds) {
    const bool has_rest = each.name.size() > front + back;
    names.push_back(has_rest ? each.name.substr(front, each.name.size() - front - back)
                             : each.name);
  }
  return names;
}

/// What the profile plot calls each cloud.
inline std::vector<std::string> axis_names(std::span<const cloud_findings> clouds) {
  const bool is_one_series = std::ranges::all_of(
      clouds, [&](const cloud_findings& each) { return each.name == clouds[0].name; });
  std::vector<std::string> names = distinct_parts(clouds);
  for (std::size_t i = 0; i < clouds.size(); ++i)
    if (const auto& delays = clouds[i].delays)
      names[i] = is_one_series ? text(*delays) : text(names[i], " ", *delays);
  return names;
}

/// A profile for each method that has a result anywhere, in the plan's order.
inline std::vector<profile> profiles_of(std::span<const cloud_findings> clouds,
                                        const estimate_plan& plan) {
  std::vector<profile> profiles;
  for (const method_call& call : plan.calls) {
    profile line{call.name, {}};
    for (const cloud_findings& cloud : clouds) {
      const auto found = std::ranges::find(cloud.methods, call.name, &plan_outcome::name);
      line.estimates.push_back(found == cloud.methods.end() ? nullptr : &*found->result);
    }
    if (std::ranges::any_of(line.estimates, [](const auto* result) { return result != nullptr; }))
      profiles.push_back(std::move(line));
  }
  return profiles;
}

inline std::string capitalized(std::string word) {
  if (!word.empty() && word[0] >= 'a' && word[0] <= 'z')
    word[0] = static_cast<char>(word[0] - 'a' + 'A');
  return word;
}

inline std::string profile_figure(std::span<const cloud_findings> clouds, const estimate_plan& plan,
                                  const std::string& noun) {
  const std::vector<profile> profiles = profiles_of(clouds, plan);
  const std::size_t sample =
      std::ranges::max_element(clouds, {}, &cloud_findings::panel_points)->panel_points;
  std::string caption = text("Method ", profiles[0].method, ", with 95% intervals");
  if (profiles.size() > 1) {
    caption += text(", and ", counted(profiles.size() - 1, "other method"),
                    sample > 0 ? text(" on up to ", grouped(sample), " sampled points") : "");
  }
  const bool by_delays = clouds[0].delays.has_value();
  return figure(
      "across", by_delays ? "As delays are added" : "Across " + noun + "s", caption + ".",
      profile_plot(axis_names(clouds), profiles, by_delays ? "Delays" : capitalized(noun)), true);
}

inline std::string answers_table(std::span<const cloud_findings> clouds, const std::string& noun) {
  table_rows rows{{capitalized(noun), "Dimension", "Estimate", "95% interval", "Verdict", "Points",
                   "Columns", "Notes"}};
  footnotes notes(true);
  for (const cloud_findings& cloud : clouds) {
    const dimension_estimate& result = cloud.answer();
    rows.push_back({cloud.subject(), text(result.dimension), fixed(result.value, 2),
                    interval_text(result.interval), verdict_text(result), grouped(result.points),
                    result.columns > 0 ? grouped(result.columns) : "",
                    notes.add(result.notes, cloud.subject())});
  }
  return element("div", "card wide", html_table(rows) + html_list(notes.texts(), "ol"));
}

/// Without the folder, which the table and the command line give.
inline std::string title_of(const cloud_findings& cloud) {
  const std::size_t start = cloud.name.substr(0, cloud.name.find(':')).rfind('/') + 1;
  return subject_text(cloud.name.substr(start), {}, cloud.delays);
}

inline std::string all_cards(std::span<const cloud_findings> clouds, const estimate_plan& plan,
                             const std::string& noun) {
  // Points make up most of the page's size, so many clouds draw fewer each.
  constexpr std::size_t points_on_a_page = 20'000;
  constexpr std::size_t fewest_points = 500;
  const std::size_t most_points = std::max(points_on_a_page / clouds.size(), fewest_points);
  if (clouds.size() == 1) return cloud_cards(clouds[0], title_of(clouds[0]), most_points);
  std::string markup =
      element("section", "cards", profile_figure(clouds, plan, noun) + answers_table(clouds, noun));
  for (const cloud_findings& cloud : clouds) {
    const std::string summary = text(cloud.subject(), ": ", short_answer(cloud.answer()));
    markup += element("details", "file",
                      text_element("summary", summary, "card") +
                          cloud_cards(cloud, title_of(cloud), most_points));
  }
  return markup;
}

inline std::string settings_card(const report_plan& plan, const page_options& options,
                                 std::uint64_t seed) {
  table_rows rows{{"Method", "Options"}};
  for (const method_call& call : plan.estimates.calls)
    rows.push_back({call.name, options_text(parameters_of(call, plan.estimates))});
  rows.push_back({"scales", options_text(list_options(plan.scales))});
  rows.push_back({"local", options_text(list_options(plan.local))});
  const std::string geometry = options_text(changed_options(plan.estimates.geometry));
  return element("section", "card",
                 text_element("h3", "Settings") +
                     (options.made_by.empty() ? "" : text_element("code", options.made_by)) +
                     text_element("p",
                                  text("graphdim ", version, ", seed ", seed,
                                       geometry.empty() ? "" : ", ", geometry, "."),
                                  "muted") +
                     folded("", "Every method's options", html_table(rows)));
}

/// Expects at least one cloud.
inline std::string html_of(std::span<const cloud_findings> clouds, const report_plan& plan,
                           const page_options& options, std::uint64_t seed) {
  const bool is_single = clouds.size() == 1;
  const std::string subject = is_single ? title_of(clouds[0]) : "";
  const std::string title =
      options.title.empty() ? text("Intrinsic dimension", subject.empty() ? "" : " of ", subject)
                            : options.title;
  std::string body = is_single && options.title.empty() ? "" : text_element("h1", title);
  std::vector<std::string> failures;
  failures.reserve(options.failures.size());
  for (const plan_failure& failure : options.failures) failures.push_back(failure.text());
  if (!failures.empty()) {
    body += element(
        "section", "cards",
        element("div", "card wide", text_element("h3", "Could not be used") + html_list(failures)));
  }
  body += all_cards(clouds, plan.estimates, options.noun) + settings_card(plan, options, seed);
  return assets::head + text_element("title", title) + element("main", "", body) + assets::script +
         "</html>\n";
}

}  // namespace graphdim::detail::page
