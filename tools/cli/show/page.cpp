#include "show/page.hpp"

#include <algorithm>
#include <graphdim/core/version.hpp>

#include "io/words.hpp"
#include "show/formats.hpp"
#include "show/page_assets.hpp"
#include "show/plots.hpp"
#include "show/svg.hpp"

// Text from the user or the library enters the page through `text_element` or an `svg` only.

namespace graphdim::cli {
namespace {

std::string element(std::string_view tag, std::string_view classes, std::string_view markup) {
  return text("<", tag, classes.empty() ? "" : text(" class=\"", classes, "\""), ">", markup, "</",
              tag, ">\n");
}

std::string text_element(std::string_view tag, std::string_view words,
                         std::string_view classes = {}) {
  return element(tag, classes, escaped(words));
}

std::string html_list(const std::vector<std::string>& items) {
  std::string markup;
  for (const std::string& item : items) markup += text_element("li", item);
  return items.empty() ? "" : element("ul", "", markup);
}

std::string html_table(const std::vector<std::vector<std::string>>& rows) {
  std::string markup;
  for (const auto& row : rows) {
    std::string cells;
    for (const std::string& cell : row) cells += text_element(markup.empty() ? "th" : "td", cell);
    markup += element("tr", "", cells);
  }
  return element("table", "", markup);
}

/// `name` is that of the saved file.
std::string figure(std::string_view name, std::string_view title, std::string_view caption,
                   const std::string& plot, bool wide = false) {
  return element(
      "figure", wide ? "card wide" : "card",
      element("figcaption", "", text_element("h3", title) + text_element("p", caption, "muted")) +
          text(R"(<button type="button" data-name=")", name, R"(">Save SVG</button>)") + plot);
}

std::string folded(std::string_view classes, std::string_view summary, const std::string& markup) {
  return element("details", classes, text_element("summary", summary) + markup);
}

std::vector<std::string> note_texts(const std::vector<note>& notes) {
  std::vector<std::string> texts;
  texts.reserve(notes.size());
  for (const note& remark : notes) texts.push_back(remark.text);
  return texts;
}

std::string estimate_phrase(const dimension_estimate& result) {
  return text("Estimate ", fixed(result.value, 2),
              result.interval ? ", 95% interval " + interval_text(result.interval) : "", ".");
}

/// Without the folder, which the settings give.
std::string title_of(subject about) {
  about.file.erase(0, about.file.rfind('/') + 1);
  return about.describe();
}

std::string answer_card(const answer& found) {
  const dimension_estimate& result = found.estimate;
  const std::string words = text_element("h2", text("The dimension of ", title_of(found.about),
                                                    " is ", dimension_text(result))) +
                            text_element("p", estimate_phrase(result)) +
                            text_element("p", joined(details_of(found), " "), "muted") +
                            html_list(note_texts(result.notes));
  return element("div", "card wide answer",
                 text_element("div", text(result.dimension), "number") + element("div", "", words));
}

/// Leaves out the notes that the answer already shows.
std::string methods_card(const file_report& report) {
  const std::vector<std::string> shown = note_texts(report.methods[0].estimate.notes);
  std::vector<std::vector<std::string>> rows{
      {"Method", "Estimate", "95% interval", "Points", "Notes"}};
  for (const answer& found : report.methods) {
    std::vector<std::string> notes = note_texts(found.estimate.notes);
    std::erase_if(notes,
                  [&](const std::string& words) { return std::ranges::count(shown, words) > 0; });
    rows.push_back({found.method, fixed(found.estimate.value, 2),
                    interval_text(found.estimate.interval), grouped(found.estimate.rows_used),
                    joined(notes, " ")});
  }
  const std::string missing =
      text(", and ", counted(report.failures.size(), "result"), " left out");
  return folded("card wide",
                "Every method's numbers and notes" + (report.failures.empty() ? "" : missing),
                html_table(rows) + html_list(report.failures));
}

std::string file_cards(const file_report& report) {
  const answer& found = report.methods[0];
  const std::string sample =
      report.panel_points > 0 ? text(" On ", grouped(report.panel_points), " sampled points.") : "";
  std::string cards = answer_card(found);
  if (!report.groups.empty()) {
    std::vector<named_estimate> groups;
    groups.reserve(report.groups.size());
    for (const answer& group : report.groups) {
      groups.push_back({text(*group.about.group, " (", grouped(group.estimate.rows_used), ")"),
                        &group.estimate});
    }
    cards += figure("groups", "By group", "With 95% intervals, and the points used in brackets.",
                    comparison_plot(groups, false, full_width), true);
  }
  if (!found.estimate.posterior.empty()) {
    cards +=
        figure("posterior", "How sure it is", "The posterior. Dark bars make up the 95% interval.",
               posterior_plot(found.estimate));
  }
  if (report.curve) {
    const bool is_alone = found.estimate.posterior.empty();
    cards += figure(
        "scales", "Dimension over scale",
        (report.curve->plateau ? "With its 95% band." : "With its 95% band. No plateau.") + sample,
        scale_plot(*report.curve, is_alone ? full_width : half_width), is_alone);
  }
  std::vector<named_estimate> methods;
  methods.reserve(report.methods.size());
  for (const answer& each : report.methods) methods.push_back({each.method, &each.estimate});
  if (methods.size() > 1) {
    cards += figure("methods", "Methods side by side", "With 95% intervals." + sample,
                    comparison_plot(methods, true, half_width));
  }
  if (!report.projection.empty()) {
    cards += figure(
        "points", "Dimension at each point",
        text(grouped(report.projection.size()), " points on their two principal coordinates."),
        projection_plot(report.projection,
                        std::max(plot_height, comparison_height(methods.size()))));
  }
  return element("section", "cards", cards + methods_card(report));
}

/// Without the folder and the extension that all share.
std::vector<std::string> short_names(const std::vector<file_report>& files) {
  const std::string& first = files[0].about.file;
  const auto all_files = [&](const auto& holds) {
    return std::ranges::all_of(files,
                               [&](const file_report& report) { return holds(report.about.file); });
  };
  const bool is_one_file = all_files([&](const std::string& file) { return file == first; });
  std::string folder = first.substr(0, first.rfind('/') + 1);
  while (!all_files([&](const std::string& file) { return file.starts_with(folder); }))
    folder.resize(folder.substr(0, folder.size() - 1).rfind('/') + 1);
  std::string ending = first.substr(std::min(first.find('.', first.rfind('/') + 2), first.size()));
  if (!all_files([&](const std::string& file) {
        return file.ends_with(ending) && file.size() > folder.size() + ending.size();
      }))
    ending.clear();
  std::vector<std::string> names;
  for (const file_report& report : files) {
    const subject& about = report.about;
    std::string name =
        about.file.substr(folder.size(), about.file.size() - folder.size() - ending.size());
    if (!about.array.empty()) name = is_one_file ? about.array : name + ":" + about.array;
    names.push_back(!about.delays ? name
                    : is_one_file ? text(*about.delays)
                                  : text(name, " ", *about.delays));
  }
  return names;
}

std::string overview(const std::vector<file_report>& files) {
  const std::vector<std::string> names = short_names(files);
  std::vector<named_estimate> series;
  std::vector<std::vector<std::string>> rows{
      {"File", "Dimension", "Estimate", "95% interval", "Points", "Columns", "Notes"}};
  std::string sections;
  for (const file_report& report : files) {
    const dimension_estimate& result = report.methods[0].estimate;
    series.push_back({names[series.size()], &result});
    rows.push_back({report.about.describe(), text(result.dimension), fixed(result.value, 2),
                    interval_text(result.interval), grouped(result.points), grouped(result.columns),
                    joined(note_texts(result.notes), " ")});
    sections += element(
        "details", "file",
        text_element("summary", text(report.about.describe(), ": ", result.dimension), "card") +
            file_cards(report));
  }
  const bool by_delays = files[0].about.delays.has_value();
  const std::string plot =
      figure("across", by_delays ? "As delays are added" : "Across files",
             text("Method ", files[0].methods[0].method, ", with 95% intervals."),
             series_plot(series, by_delays ? "Delays" : "File"), true);
  return element("section", "cards", plot + element("div", "card wide", html_table(rows))) +
         sections;
}

/// As a shell would need it.
std::string command_line(const std::vector<std::string>& arguments) {
  std::string line = "graphdim";
  for (const std::string& word : arguments) {
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    const bool is_plain =
        !word.empty() && word.find_first_of(" \t'\"\\*?[]{}()<>|&;$`#~!") == std::string::npos;
    line += " " + (is_plain ? word : quoted + "'");
  }
  return line;
}

std::string settings_card(const page& content) {
  std::vector<std::vector<std::string>> rows{{"Method", "Options"}};
  const file_report& first = content.files[0];
  for (const answer& found : first.methods)
    rows.push_back({found.method, options_text(found.parameters)});
  for (const auto& [name, options] : content.settings)
    rows.push_back({name, options_text(options)});
  return element(
      "section", "card",
      text_element("h3", "Settings") + text_element("code", command_line(content.arguments)) +
          text_element("p", text("graphdim ", version, ", seed ", first.about.seed, "."), "muted") +
          folded("", "Every method's options", html_table(rows)));
}

}  // namespace

std::string html_of(const page& content) {
  const bool is_single = content.files.size() == 1;
  const std::string usual = is_single ? "Intrinsic dimension of " + title_of(content.files[0].about)
                                      : "Intrinsic dimension";
  const std::string title = content.title.empty() ? usual : content.title;
  std::string body = is_single && content.title.empty() ? "" : text_element("h1", title);
  if (!content.failures.empty()) {
    body += element("section", "cards",
                    element("div", "card wide",
                            text_element("h3", "Could not be used") + html_list(content.failures)));
  }
  body +=
      (is_single ? file_cards(content.files[0]) : overview(content.files)) + settings_card(content);
  return assets::head + text_element("title", title) + element("main", "", body) + assets::script +
         "</html>\n";
}

}  // namespace graphdim::cli
