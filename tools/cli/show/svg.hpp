#pragma once

#include <string>
#include <string_view>
#include <vector>

// Just enough SVG for the report's plots. Styles are attributes, so a saved plot looks the same.

namespace graphdim::cli {

namespace colour {
inline constexpr std::string_view ink = "#1c2733";
inline constexpr std::string_view muted = "#5d6b7a";
inline constexpr std::string_view grid = "#e6eaef";
inline constexpr std::string_view quiet = "#a9bdd1";
inline constexpr std::string_view data = "#1f66ad";
inline constexpr std::string_view accent = "#c8501a";
}  // namespace colour

/// Safe as the text of an element and as a quoted attribute.
std::string escaped(std::string_view words);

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
  std::string_view fill = colour::muted;
  int size = 14;
  bool bold = false;
  int angle = 0;
};

class svg {
 public:
  svg(double width, double height, std::string_view title);

  void line(pixel from, pixel to, std::string_view stroke, double width = 1, bool dashed = false);
  void path(const std::vector<pixel>& corners, std::string_view stroke, double width);
  void area(const std::vector<pixel>& corners, std::string_view fill, double opacity);
  void box(pixel corner, pixel opposite, std::string_view fill, double opacity = 1);
  /// `tip` shows when the pointer rests on it.
  void dot(pixel centre, double radius, std::string_view fill, std::string_view tip = {});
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

}  // namespace graphdim::cli
