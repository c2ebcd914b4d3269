#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/plans/sentences.hpp>
#include <graphdim/report/detail/svg.hpp>
#include <span>
#include <string>
#include <vector>

// The plots of one cloud's estimates, each an SVG element.

namespace graphdim::detail::page {

struct named_estimate {
  std::string name;
  const dimension_estimate* estimate;
};

inline dimension_interval extent_of(const dimension_estimate& result) {
  const auto [low, high] = result.interval.value_or(dimension_interval{result.value, result.value});
  return {std::min(low, result.value), std::max(high, result.value)};
}

inline std::string tip_for(const named_estimate& item) {
  const auto& interval = item.estimate->interval;
  return text(item.name, ": ", fixed(item.estimate->value, 2),
              interval ? " (" + interval_text(interval) + ")" : "");
}

/// The end of a long name tells more than its start.
inline std::string shortened(std::string_view name, std::size_t most) {
  if (name.size() <= most) return std::string(name);
  name.remove_prefix(name.size() - most + 1);
  while (!name.empty() && (name[0] & 0xC0) == 0x80) name.remove_prefix(1);
  return text("…", name);
}

inline double longest_name(std::span<const named_estimate> items, std::size_t most) {
  std::size_t longest = 0;
  for (const named_estimate& item : items) longest = std::max(longest, item.name.size());
  return static_cast<double>(std::min(longest, most));
}

/// Expects a posterior.
inline std::string posterior_plot(const dimension_estimate& result) {
  double peak = 0;
  for (const auto& entry : result.posterior) peak = std::max(peak, entry.probability);
  auto [low, high] = extent_of(result);
  for (const auto& [dimension, probability] : result.posterior) {
    if (probability < peak / 200) continue;
    low = std::min<double>(low, dimension);
    high = std::max<double>(high, dimension);
  }
  low = std::max(1.0, std::floor(low) - 2);
  high = std::max(std::ceil(high) + 2, low + 5);
  const plot_scale x{low - 0.6, high + 0.6, 68, half_width - 10};
  const plot_scale y{0, 112 * peak, plot_height - 54, 8};
  svg plot(half_width, plot_height, "Posterior probability of each dimension");
  plot.left_axis(x, y, "Probability", 0, "%");
  const double half_bar = high - low > 60 ? 0.5 : 0.38;
  for (const auto& [dimension, probability] : result.posterior) {
    if (dimension < low || dimension > high) continue;
    const bool is_inside = extent_of(result).contains(dimension);
    plot.box({x(dimension - half_bar), y(0)}, {x(dimension + half_bar), y(100 * probability)},
             is_inside ? color::data : color::quiet);
    if (high - low > 12 || probability < 0.005) continue;
    plot.label({x(dimension), y(100 * probability) - 11}, percent(std::min(probability, 0.999)),
               {.fill = color::ink, .bold = dimension == result.dimension});
  }
  plot.bottom_axis(x, y, "Dimension", 1);
  return plot.finish();
}

inline std::string scale_plot(const scale_curve& curve, double width) {
  const auto [nearest, farthest] = std::ranges::minmax(curve.scales, {}, &scale_point::radius);
  double top = 0;
  for (const scale_point& at : curve.scales)
    top = std::max(top, std::min(at.interval.high, 1.5 * at.value));
  const double margin = std::max(1.01, std::pow(farthest.radius / nearest.radius, 0.06));
  const plot_scale x{nearest.radius / margin, farthest.radius * margin, 58, width - 16, true};
  const plot_scale y{0, std::max(1.25 * top, 2.0), plot_height - 54, 8};
  svg plot(width, plot_height, "Dimension over scale");
  plot.left_axis(x, y, "Dimension", 1);
  if (const auto& plateau = curve.plateau) {
    const double left = x(curve.scales[plateau->first].radius) - 12;
    const double right = x(curve.scales[plateau->last].radius) + 12;
    plot.box({left, y.from}, {right, y.to}, color::accent, 0.06);
    plot.line({left, y(plateau->value)}, {right, y(plateau->value)}, color::accent, 1.5, true);
    plot.label({(left + right) / 2, y.from - 16}, "plateau at " + fixed(plateau->value, 2),
               {.fill = color::accent, .bold = true});
  }
  std::vector<pixel> line;
  std::vector<pixel> band;
  for (const scale_point& at : curve.scales) {
    line.push_back({x(at.radius), y(at.value)});
    band.push_back({x(at.radius), y(at.interval.high)});
    band.insert(band.begin(), {x(at.radius), y(at.interval.low)});
  }
  plot.area(band, color::data, 0.2);
  plot.path(line, color::data, 2.2);
  for (const scale_point& at : curve.scales) {
    plot.dot({x(at.radius), y(at.value)}, 3.8, color::data,
             text(fixed(at.value, 2), " (", interval_text(at.interval), ") at radius ",
                  rounded(at.radius)));
  }
  plot.bottom_axis(x, y, "Neighbourhood radius (log scale)");
  return plot.finish();
}

/// The height of a `comparison_plot`, so that the plot beside it can match it.
inline double comparison_height(std::size_t rows) {
  constexpr double row_height = 19;
  return 66 + std::max(row_height * static_cast<double>(rows), 90.0);
}

/// One estimate a row. With `first_is_answer`, a band carries its interval across the others.
inline std::string comparison_plot(std::span<const named_estimate> rows, bool first_is_answer,
                                   double width) {
  // A wild value sits at the edge, and does not squeeze the others.
  std::vector<double> ends;
  for (const named_estimate& row : rows) ends.push_back(extent_of(*row.estimate).high);
  const double first_end = ends[0];
  std::ranges::sort(ends);
  const double cut =
      first_is_answer ? std::max(2.5 * ends[ends.size() / 2], first_end) : ends.back();
  const double top = 1.08 * std::max(2.0, *std::prev(std::ranges::upper_bound(ends, cut)));
  const double height = comparison_height(rows.size());
  const plot_scale x{0, top, 20 + 7.2 * longest_name(rows, 48), width - 62};
  const plot_scale y{static_cast<double>(rows.size()) - 0.3, -0.7, height - 54, 6};
  svg plot(width, height, "Estimates side by side");
  plot.bottom_axis(x, y, "Dimension", 1, true);
  if (first_is_answer) {
    const dimension_estimate& chosen = *rows[0].estimate;
    plot.box({x(extent_of(chosen).low), y.from}, {x(extent_of(chosen).high), y.to}, color::accent,
             0.1);
    plot.line({x(chosen.value), y.from}, {x(chosen.value), y.to}, color::accent, 1.2, true);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const dimension_estimate& result = *rows[i].estimate;
    const bool is_answer = first_is_answer && i == 0;
    const std::string_view fill = is_answer ? color::accent : color::data;
    const double level = y(static_cast<double>(i));
    const label_style side{"end", is_answer ? color::accent : color::ink, 13, is_answer};
    plot.label({x.from - 10, level}, shortened(rows[i].name, 48), side);
    plot.label({width - 4, level}, fixed(result.value, result.value < 100 ? 2 : 0), side);
    plot.line({x(extent_of(result).low), level}, {x(extent_of(result).high), level}, fill, 2);
    if (result.value > top) {
      plot.area({{x.to - 4, level - 5}, {x.to + 5, level}, {x.to - 4, level + 5}}, fill, 1);
    } else {
      plot.dot({x(result.value), level}, is_answer ? 5 : 3.8, fill, tip_for(rows[i]));
    }
  }
  return plot.finish();
}

}  // namespace graphdim::detail::page
