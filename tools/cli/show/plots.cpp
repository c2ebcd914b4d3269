#include "show/plots.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/words.hpp"
#include "show/formats.hpp"
#include "show/svg.hpp"

namespace graphdim::cli {
namespace {

constexpr double row_height = 19;

dimension_interval extent_of(const dimension_estimate& result) {
  const auto [low, high] = result.interval.value_or(dimension_interval{result.value, result.value});
  return {std::min(low, result.value), std::max(high, result.value)};
}

std::string tip_for(const named_estimate& item) {
  const auto& interval = item.estimate->interval;
  return text(item.name, ": ", fixed(item.estimate->value, 2),
              interval ? " (" + interval_text(interval) + ")" : "");
}

/// The end of a long name tells more than its start.
std::string shortened(std::string_view name, std::size_t most) {
  if (name.size() <= most) return std::string(name);
  name.remove_prefix(name.size() - most + 1);
  while (!name.empty() && (name[0] & 0xC0) == 0x80) name.remove_prefix(1);
  return text("…", name);
}

double longest_name(std::span<const named_estimate> items, std::size_t most) {
  std::size_t longest = 0;
  for (const named_estimate& item : items) longest = std::max(longest, item.name.size());
  return static_cast<double>(std::min(longest, most));
}

/// Local dimensions in at most six classes of whole numbers; the outer two take in the tails.
struct dimension_classes {
  int first = 0;
  int step = 1;
  int count = 1;
  int least = 0;
  int greatest = 0;

  explicit dimension_classes(std::span<const projected_point> points) {
    std::vector<int> sorted;
    for (const projected_point& point : points) sorted.push_back(point.dimension);
    std::ranges::sort(sorted);
    least = sorted.front();
    greatest = sorted.back();
    const std::size_t tail = sorted.size() / (greatest - least < 6 ? 500 : 50);
    first = sorted[tail];
    const int span = sorted[sorted.size() - 1 - tail] - first;
    step = span / 6 + 1;
    count = span / step + 1;
  }

  int of(int dimension) const { return std::clamp((dimension - first) / step, 0, count - 1); }

  std::string name(int index) const {
    const int low = index == 0 ? least : first + index * step;
    const int high = index + 1 == count ? greatest : first + (index + 1) * step - 1;
    return low == high ? text(low) : text(low, "–", high);
  }

  /// From cold to warm, in colours that stay apart for colour-blind readers.
  std::string_view fill(int index) const {
    constexpr std::array<std::string_view, 6> ramp{"#27307a", "#2a7fc1", "#3fb8a5",
                                                   "#e9b824", "#e2701f", "#a81e3c"};
    constexpr std::array<std::string_view, 6> choices{"1", "14", "024", "0234", "01234", "012345"};
    const char choice =
        choices[static_cast<std::size_t>(count - 1)][static_cast<std::size_t>(index)];
    return ramp[static_cast<std::size_t>(choice - '0')];
  }
};

}  // namespace

std::string posterior_plot(const dimension_estimate& result) {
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
             is_inside ? colour::data : colour::quiet);
    if (high - low > 12 || probability < 0.005) continue;
    plot.label({x(dimension), y(100 * probability) - 11},
               probability > 0.995 ? ">99%" : fixed(100 * probability, 0) + "%",
               {.fill = colour::ink, .bold = dimension == result.dimension});
  }
  plot.bottom_axis(x, y, "Dimension", 1);
  return plot.finish();
}

std::string scale_plot(const scale_curve& curve, double width) {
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
    plot.box({left, y.from}, {right, y.to}, colour::accent, 0.06);
    plot.line({left, y(plateau->value)}, {right, y(plateau->value)}, colour::accent, 1.5, true);
    plot.label({(left + right) / 2, y.from - 16}, "plateau at " + fixed(plateau->value, 2),
               {.fill = colour::accent, .bold = true});
  }
  std::vector<pixel> line;
  std::vector<pixel> band;
  for (const scale_point& at : curve.scales) {
    line.push_back({x(at.radius), y(at.value)});
    band.push_back({x(at.radius), y(at.interval.high)});
    band.insert(band.begin(), {x(at.radius), y(at.interval.low)});
  }
  plot.area(band, colour::data, 0.2);
  plot.path(line, colour::data, 2.2);
  for (const scale_point& at : curve.scales) {
    plot.dot({x(at.radius), y(at.value)}, 3.8, colour::data,
             text(fixed(at.value, 2), " (", interval_text(at.interval), ") at radius ",
                  rounded(at.radius)));
  }
  plot.bottom_axis(x, y, "Neighbourhood radius (log scale)");
  return plot.finish();
}

double comparison_height(std::size_t rows) {
  return 66 + std::max(row_height * static_cast<double>(rows), 90.0);
}

std::string comparison_plot(std::span<const named_estimate> rows, bool first_is_answer,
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
    plot.box({x(extent_of(chosen).low), y.from}, {x(extent_of(chosen).high), y.to}, colour::accent,
             0.1);
    plot.line({x(chosen.value), y.from}, {x(chosen.value), y.to}, colour::accent, 1.2, true);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const dimension_estimate& result = *rows[i].estimate;
    const bool is_answer = first_is_answer && i == 0;
    const std::string_view fill = is_answer ? colour::accent : colour::data;
    const double level = y(static_cast<double>(i));
    const label_style side{"end", is_answer ? colour::accent : colour::ink, 13, is_answer};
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

std::string series_plot(std::span<const named_estimate> items, const std::string& axis_title) {
  double top = 2;
  for (const named_estimate& item : items)  // a very wide interval runs off the top
    top = std::max(top, std::min(extent_of(*item.estimate).high, 2 * item.estimate->value));
  const auto count = static_cast<double>(items.size());
  const double name_width = 7.6 * longest_name(items, 24);
  const bool is_slanted = name_width > (full_width - 80) / count - 10;
  const double height = 350 + (is_slanted ? 0.6 * name_width : 0);
  const plot_scale x{-0.5, count - 0.5, is_slanted ? std::max(58.0, 0.7 * name_width) : 58,
                     full_width - 10};
  const plot_scale y{0, 1.15 * top, 296, 8};
  svg plot(full_width, height, "Dimension by " + lower_case(axis_title));
  plot.left_axis(x, y, "Dimension", 1);
  std::vector<pixel> line;
  for (const named_estimate& item : items)
    line.push_back({x(static_cast<double>(line.size())), y(item.estimate->value)});
  plot.path(line, colour::quiet, 2);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto [low, high] = extent_of(*items[i].estimate);
    plot.line({line[i].x, y(low)}, {line[i].x, y(high)}, colour::data, 2.2);
    plot.dot(line[i], items.size() > 60 ? 3 : 5, colour::data, tip_for(items[i]));
    if (high > y.high)
      plot.area({{line[i].x - 5, y.to + 6}, {line[i].x, y.to - 4}, {line[i].x + 5, y.to + 6}},
                colour::data, 1);
    if (items.size() <= 20) {
      plot.label({line[i].x + 7, line[i].y - 13}, text(items[i].estimate->dimension),
                 {.anchor = "start", .fill = colour::ink, .bold = true});
    }
    if (i % (items.size() / 45 + 1) != 0) continue;
    plot.label({line[i].x, y.from + 16}, shortened(items[i].name, 24),
               {.anchor = is_slanted ? "end" : "middle", .angle = is_slanted ? -40 : 0});
  }
  plot.line({x.from, y.from}, {x.to, y.from}, colour::muted);
  plot.label({(x.from + x.to) / 2, height - 12}, axis_title, {.fill = colour::ink, .size = 15});
  return plot.finish();
}

std::string projection_plot(std::span<const projected_point> points, double height) {
  // Both axes have one unit, so shapes are true. A few far points are left outside the frame.
  std::array<double, 2> centre{};
  std::array<double, 2> size{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    std::vector<double> sorted;
    for (const projected_point& point : points) sorted.push_back(point.place[axis]);
    std::ranges::sort(sorted);
    const std::size_t tail = sorted.size() / 100;
    const double bulk = sorted[sorted.size() - 1 - tail] - sorted[tail];
    const double low = std::max(sorted.front(), sorted[tail] - bulk / 2);
    const double high = std::min(sorted.back(), sorted[sorted.size() - 1 - tail] + bulk / 2);
    centre[axis] = (low + high) / 2;
    size[axis] = high - low;
  }
  const double frame_height = height - 62;
  const double unit = std::max(size[0] / (half_width - 20), size[1] / (frame_height - 16));
  const dimension_classes classes(points);
  std::vector<std::size_t> counts(static_cast<std::size_t>(classes.count));
  const double radius = std::clamp(110 / std::sqrt(static_cast<double>(points.size())), 1.7, 4.0);
  svg plot(half_width, height, "The points, coloured by local dimension");
  for (const auto& [place, dimension] : points) {
    ++counts[static_cast<std::size_t>(classes.of(dimension))];
    const pixel at{half_width / 2 + (place[0] - centre[0]) / unit,
                   frame_height / 2 - (place[1] - centre[1]) / unit};
    if (at.x >= 0 && at.x <= half_width && at.y >= 0 && at.y <= frame_height)
      plot.dot(at, radius, classes.fill(classes.of(dimension)));
  }
  const double slot = std::min(120.0, half_width / classes.count);
  for (int i = 0; i < classes.count; ++i) {
    const double left = half_width / 2 + slot * (i - classes.count / 2.0);
    const double share = static_cast<double>(counts[static_cast<std::size_t>(i)]) /
                         static_cast<double>(points.size());
    plot.box({left + 1, height - 56}, {left + slot - 1, height - 47}, classes.fill(i));
    plot.label({left + slot / 2, height - 35},
               text(classes.name(i), " (", share < 0.005 ? "<1" : fixed(100 * share, 0), "%)"),
               {.size = 13});
  }
  plot.label({half_width / 2, height - 14}, "Local dimension (share of points)",
             {.fill = colour::ink, .size = 15});
  return plot.finish();
}

}  // namespace graphdim::cli
