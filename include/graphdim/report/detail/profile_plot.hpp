#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/report/detail/plots.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The dimension from cloud to cloud, with a line for each method.

namespace graphdim::detail::page {

struct profile {
  std::string method;
  std::vector<const dimension_estimate*> estimates;  ///< One for each cloud; null where it failed.
};

struct line_style {
  std::string_view stroke;
  std::string_view dashes;
};

/// For the methods after the first. Colours that stay apart for colour-blind readers come round
/// again with other dashes.
inline line_style style_of(std::size_t index) {
  constexpr std::array<std::string_view, 7> strokes{"#0072b2", "#009e73", "#cc79a7", "#e69f00",
                                                    "#56b4e9", "#5d3a9b", "#6b7785"};
  constexpr std::array<std::string_view, 4> dashes{"", "7 4", "2 3", "10 3 2 3"};
  return {strokes[index % strokes.size()], dashes[index / strokes.size() % dashes.size()]};
}

/// The height of the plot in dimensions. A very wide interval, or a method that is far above most
/// others, runs off the top and does not squeeze the rest.
inline double profile_top(std::span<const profile> profiles) {
  double top = 2;
  for (const dimension_estimate* result : profiles[0].estimates)
    if (result != nullptr)
      top = std::max(top, std::min(extent_of(*result).high, 2 * result->value));
  std::vector<double> peaks;
  for (const profile& each : profiles) {
    double& peak = peaks.emplace_back(0);
    for (const dimension_estimate* result : each.estimates)
      if (result != nullptr) peak = std::max(peak, result->value);
  }
  std::ranges::sort(peaks);
  const double cut = 2.5 * peaks[peaks.size() / 2];
  return std::max(top, *std::prev(std::ranges::upper_bound(peaks, cut)));
}

/// The first method is drawn heavier, and with its intervals.
inline void draw_profile(svg& plot, const profile& line, std::span<const std::string> clouds,
                         const plot_scale& x, const plot_scale& y, line_style style,
                         bool is_first) {
  std::vector<pixel> corners;
  for (std::size_t i = 0; i <= clouds.size(); ++i) {
    if (i < clouds.size() && line.estimates[i] != nullptr) {
      corners.push_back({x(real(i)), y(line.estimates[i]->value)});
    } else if (!corners.empty()) {
      plot.path(corners, style.stroke, is_first ? 2.6 : 1.5, style.dashes);
      corners.clear();
    }
  }
  const double radius = (is_first ? 5 : 2.8) * (clouds.size() > 60 ? 0.5 : 1);
  for (std::size_t i = 0; i < clouds.size(); ++i) {
    if (line.estimates[i] == nullptr) continue;
    const dimension_estimate& result = *line.estimates[i];
    const pixel at{x(real(i)), y(result.value)};
    const auto [low, high] = extent_of(result);
    if (is_first) plot.line({at.x, y(low)}, {at.x, y(high)}, style.stroke, 2);
    if ((is_first ? high : result.value) > y.high)
      plot.area({{at.x - 5, y.to + 2}, {at.x, y.to - 7}, {at.x + 5, y.to + 2}}, style.stroke, 1);
    plot.dot(at, radius, style.stroke, tip_for({text(clouds[i], ", ", line.method), &result}));
  }
}

inline void label_dimensions(svg& plot, const profile& line, const plot_scale& x,
                             const plot_scale& y) {
  for (std::size_t i = 0; i < line.estimates.size(); ++i) {
    if (line.estimates[i] == nullptr) continue;
    plot.label({x(real(i)) + 7, y(line.estimates[i]->value) - 13},
               text(line.estimates[i]->dimension),
               {.anchor = "start", .fill = color::ink, .bold = true});
  }
}

/// Expects at least one profile.
inline std::string profile_plot(std::span<const std::string> clouds,
                                std::span<const profile> profiles, const std::string& axis_title) {
  constexpr std::size_t most_letters = 24;
  constexpr std::size_t most_names = 45;
  constexpr std::size_t keys_in_a_row = 7;
  constexpr double key_height = 22;
  std::size_t letters = 0;
  for (const std::string& name : clouds) letters = std::max(letters, name.size());
  const double name_width = 7.6 * real(std::min(letters, most_letters));
  const std::size_t name_step = clouds.size() / most_names + 1;
  const bool is_slanted =
      name_width > (full_width - 80) / real(clouds.size()) * real(name_step) - 10;
  const double axis_end = 390 + (is_slanted ? 0.6 * name_width : 0);
  const std::size_t key_rows = profiles.size() > 1 ? (profiles.size() - 1) / keys_in_a_row + 1 : 0;
  const plot_scale x{-0.5, real(clouds.size()) - 0.5,
                     is_slanted ? std::max(58.0, 0.7 * name_width) : 58, full_width - 10};
  const plot_scale y{0, 1.15 * profile_top(profiles), 336, 10};

  svg plot(full_width, axis_end + key_height * real(key_rows) + 4, "Dimension by " + axis_title);
  plot.left_axis(x, y, "Dimension", 1);
  for (std::size_t i = profiles.size(); i-- > 0;) {  // the first on top
    const line_style style = i == 0 ? line_style{color::accent, ""} : style_of(i - 1);
    draw_profile(plot, profiles[i], clouds, x, y, style, i == 0);
    if (key_rows == 0) continue;
    const std::size_t row = i / keys_in_a_row;
    const pixel key{30 + real(i % keys_in_a_row) * (full_width - 30) / keys_in_a_row,
                    axis_end + key_height * (real(row) + 0.5)};
    plot.path({key, {key.x + 30, key.y}}, style.stroke, i == 0 ? 3.4 : 2, style.dashes);
    plot.label({key.x + 37, key.y}, profiles[i].method,
               {.anchor = "start", .fill = color::ink, .size = 13, .bold = i == 0});
  }
  if (clouds.size() <= 20 && profiles.size() <= 3) label_dimensions(plot, profiles[0], x, y);
  for (std::size_t i = 0; i < clouds.size(); i += name_step) {
    plot.label({x(real(i)), y.from + 16}, shortened(clouds[i], most_letters),
               {.anchor = is_slanted ? "end" : "middle", .angle = is_slanted ? -40 : 0});
  }
  plot.line({x.from, y.from}, {x.to, y.from}, color::muted);
  plot.label({(x.from + x.to) / 2, axis_end - 12}, axis_title, {.fill = color::ink, .size = 15});
  return plot.finish();
}

}  // namespace graphdim::detail::page
