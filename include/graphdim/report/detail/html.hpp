#pragma once

#include <graphdim/report/detail/svg.hpp>
#include <string>
#include <string_view>
#include <vector>

// Text from the user or the library enters the page through `text_element` or an `svg` only.

namespace graphdim::detail::page {

using table_rows = std::vector<std::vector<std::string>>;

inline std::string element(std::string_view tag, std::string_view classes,
                           std::string_view markup) {
  return text("<", tag, classes.empty() ? "" : text(" class=\"", classes, "\""), ">", markup, "</",
              tag, ">\n");
}

inline std::string text_element(std::string_view tag, std::string_view words,
                                std::string_view classes = {}) {
  return element(tag, classes, escaped(words));
}

inline std::string html_list(const std::vector<std::string>& items, std::string_view tag = "ul") {
  std::string markup;
  for (const std::string& item : items) markup += text_element("li", item);
  return items.empty() ? "" : element(tag, "", markup);
}

/// The first row holds the headings. A column with nothing under its heading is left out.
inline std::string html_table(const table_rows& rows) {
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    const auto is_empty = [&](const auto& row) { return row[column].empty(); };
    if (std::all_of(rows.begin() + 1, rows.end(), is_empty)) continue;
    for (std::size_t i = 0; i < rows.size(); ++i)
      lines[i] += text_element(i == 0 ? "th" : "td", rows[i][column]);
  }
  std::string markup;
  for (const std::string& cells : lines) markup += element("tr", "", cells);
  return element("table", "", markup);
}

/// `name` is that of the saved file.
inline std::string figure(std::string_view name, std::string_view title, std::string_view caption,
                          const std::string& plot, bool wide = false) {
  return element(
      "figure", wide ? "card wide" : "card",
      element("figcaption", "", text_element("h3", title) + text_element("p", caption, "muted")) +
          text(R"(<button type="button" data-name=")", name, R"(">Save SVG</button>)") + plot);
}

inline std::string folded(std::string_view classes, std::string_view summary,
                          const std::string& markup) {
  return element("details", classes, text_element("summary", summary) + markup);
}

}  // namespace graphdim::detail::page
