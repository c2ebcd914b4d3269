#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/core/wording.hpp>
#include <iomanip>
#include <string>
#include <string_view>
#include <vector>

// Just enough SVG for the report's plots. Styles are attributes, so a saved plot looks the same.

namespace graphdim::detail::page {

using wording::counted, wording::fixed, wording::grouped, wording::joined, wording::percent,
    wording::printable, wording::rounded, wording::shortest;

inline constexpr double half_width = 540;
inline constexpr double full_width = 1140;
inline constexpr double plot_height = 290;

namespace color {
inline constexpr std::string_view ink = "#1c2733";
inline constexpr std::string_view muted = "#5d6b7a";
inline constexpr std::string_view grid = "#e6eaef";
inline constexpr std::string_view quiet = "#a9bdd1";
inline constexpr std::string_view data = "#1f66ad";
inline constexpr std::string_view accent = "#c8501a";
}  // namespace color

/// Maps values from `low` to `high` onto pixels from `from` to `to`.
struct plot_scale {
  double low, high, from, to;
  bool logarithmic = false;

  double operator()(double value) const;
  /// Round values within the range, none less than `least_step` apart.
  std::vector<double> ticks(double least_step = 0) const;
};

struct pixel {
  double x, y;
};

struct label_style {
  std::string_view anchor = "middle";
  std::string_view fill = color::muted;
  int size = 14;
  bool bold = false;
  int angle = 0;
};

class svg {
 public:
  svg(double width, double height, std::string_view title);

  void line(pixel from, pixel to, std::string_view stroke, double width = 1, bool dashed = false);
  /// `dashes` are the lengths of stroke and gap, as SVG takes them.
  void path(const std::vector<pixel>& corners, std::string_view stroke, double width,
            std::string_view dashes = {});
  void area(const std::vector<pixel>& corners, std::string_view fill, double opacity);
  void box(pixel corner, pixel opposite, std::string_view fill, double opacity = 1);
  /// `tip` shows when the pointer rests on it.
  void dot(pixel center, double radius, std::string_view fill, std::string_view tip = {});
  /// Centred on `at.y`.
  void label(pixel at, std::string_view words, const label_style& style = {});

  /// Tick labels, a title, and grid lines across the other scale.
  void bottom_axis(const plot_scale& x, const plot_scale& y, std::string_view title,
                   double least_step = 0, bool grid = false);
  void left_axis(const plot_scale& x, const plot_scale& y, std::string_view title,
                 double least_step = 0, std::string_view unit = {});

  std::string finish() const { return markup_ + "</svg>"; }

 private:
  std::string markup_;
};

inline std::string length(double pixels) { return shortest(std::round(10 * pixels) / 10); }

inline std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

inline std::string attribute(std::string_view name, double value) {
  return attribute(name, length(value));
}

inline std::string corner_list(const std::vector<pixel>& corners) {
  std::string list;
  for (const auto& [x, y] : corners) list += length(x) + "," + length(y) + " ";
  return attribute("points", list);
}

/// Adding 0 turns -0 into 0.
inline std::string tick_text(double value) { return text(std::setprecision(6), value + 0.0); }

/// Safe as the text of an element and as a quoted attribute.
inline std::string escaped(std::string_view words) {
  std::string safe;
  for (const char c : printable(words)) {
    const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    safe += is_markup ? text("&#", static_cast<int>(c), ";") : std::string(1, c);
  }
  return safe;
}

inline double plot_scale::operator()(double value) const {
  const double share =
      logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
  return from + std::clamp(share, 0.0, 1.0) * (to - from);
}

inline std::vector<double> plot_scale::ticks(double least_step) const {
  std::vector<double> values;
  if (logarithmic && high > 6 * low) {
    const auto first = static_cast<int>(std::floor(std::log10(low)));
    const auto last = static_cast<int>(std::floor(std::log10(high)));
    for (int power = first; power <= last; power += 1 + (last - first) / 8) {
      for (const double digit : {1, 2, 5}) {
        const double value = digit * std::pow(10.0, power);
        if (value >= low && value <= high && (digit == 1 || high < 300 * low))
          values.push_back(value);
      }
    }
    return values;
  }
  constexpr double pixels_apart = 36;
  constexpr double most_ticks = 7.8;
  const double count = std::min(std::abs(to - from) / pixels_apart, most_ticks);
  const double wanted = std::max(least_step, (high - low) / count);
  double step = std::pow(10.0, std::floor(std::log10(wanted)));
  step *= wanted <= step ? 1 : wanted <= 2 * step ? 2 : wanted <= 5 * step ? 5 : 10;
  const double first = std::ceil(low / step);
  for (int i = 0; i < 20 && (first + i) * step <= high; ++i) values.push_back((first + i) * step);
  return values;
}

inline svg::svg(double width, double height, std::string_view title)
    : markup_(text(R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 )", width,
                   " ", height, "\"", attribute("width", width), attribute("height", height),
                   attribute("aria-label", escaped(title)),
                   R"( font-family="Helvetica Neue, Helvetica, Arial, sans-serif">)")) {
  box({0, 0}, {width, height}, "#ffffff");
}

inline void svg::line(pixel from, pixel to, std::string_view stroke, double width, bool dashed) {
  markup_ += "<line" + attribute("x1", from.x) + attribute("y1", from.y) + attribute("x2", to.x) +
             attribute("y2", to.y) + attribute("stroke", stroke) +
             attribute("stroke-width", width) +
             (dashed ? attribute("stroke-dasharray", "5 4") : "") + "/>";
}

inline void svg::path(const std::vector<pixel>& corners, std::string_view stroke, double width,
                      std::string_view dashes) {
  markup_ += "<polyline" + corner_list(corners) + attribute("fill", "none") +
             attribute("stroke", stroke) + attribute("stroke-width", width) +
             attribute("stroke-linejoin", "round") +
             (dashes.empty() ? "" : attribute("stroke-dasharray", dashes)) + "/>";
}

inline void svg::area(const std::vector<pixel>& corners, std::string_view fill, double opacity) {
  markup_ += "<polygon" + corner_list(corners) + attribute("fill", fill) +
             (opacity < 1 ? attribute("fill-opacity", shortest(opacity)) : "") + "/>";
}

inline void svg::box(pixel corner, pixel opposite, std::string_view fill, double opacity) {
  area({corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}}, fill, opacity);
}

inline void svg::dot(pixel center, double radius, std::string_view fill, std::string_view tip) {
  markup_ += "<circle" + attribute("cx", center.x) + attribute("cy", center.y) +
             attribute("r", radius) + attribute("fill", fill) +
             (tip.empty() ? "/>" : "><title>" + escaped(tip) + "</title></circle>");
}

inline void svg::label(pixel at, std::string_view words, const label_style& style) {
  markup_ += "<text" + attribute("x", at.x) + attribute("y", at.y + 0.35 * style.size) +
             attribute("font-size", style.size) + attribute("text-anchor", style.anchor) +
             attribute("fill", style.fill) + (style.bold ? attribute("font-weight", "bold") : "");
  if (style.angle != 0)
    markup_ += attribute("transform",
                         text("rotate(", style.angle, " ", length(at.x), " ", length(at.y), ")"));
  markup_ += ">" + escaped(words) + "</text>";
}

inline void svg::bottom_axis(const plot_scale& x, const plot_scale& y, std::string_view title,
                             double least_step, bool grid) {
  for (const double value : x.ticks(least_step)) {
    if (grid) line({x(value), y.from}, {x(value), y.to}, color::grid);
    line({x(value), y.from}, {x(value), y.from + 5}, color::muted);
    label({x(value), y.from + 17}, tick_text(value));
  }
  line({x.from, y.from}, {x.to, y.from}, color::muted);
  label({(x.from + x.to) / 2, y.from + 40}, title, {.fill = color::ink, .size = 15});
}

inline void svg::left_axis(const plot_scale& x, const plot_scale& y, std::string_view title,
                           double least_step, std::string_view unit) {
  for (const double value : y.ticks(least_step)) {
    line({x.from, y(value)}, {x.to, y(value)}, color::grid);
    label({x.from - 8, y(value)}, tick_text(value).append(unit), {.anchor = "end"});
  }
  label({12, (y.from + y.to) / 2}, title, {.fill = color::ink, .size = 15, .angle = -90});
}

}  // namespace graphdim::detail::page
