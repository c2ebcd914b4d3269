#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/report/detail/findings.hpp>
#include <graphdim/report/detail/svg.hpp>
#include <span>
#include <string>
#include <vector>

// The points in two dimensions, coloured by their local dimension.

namespace graphdim::detail::page {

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

inline std::string projection_plot(std::span<const projected_point> points, double height) {
  // Both axes have one unit, so shapes are true. A few far points are left outside the frame.
  std::array<double, 2> center{};
  std::array<double, 2> size{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    std::vector<double> sorted;
    for (const projected_point& point : points) sorted.push_back(point.place[axis]);
    std::ranges::sort(sorted);
    const std::size_t tail = sorted.size() / 100;
    const double bulk = sorted[sorted.size() - 1 - tail] - sorted[tail];
    const double low = std::max(sorted.front(), sorted[tail] - bulk / 2);
    const double high = std::min(sorted.back(), sorted[sorted.size() - 1 - tail] + bulk / 2);
    center[axis] = (low + high) / 2;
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
    const pixel at{half_width / 2 + (place[0] - center[0]) / unit,
                   frame_height / 2 - (place[1] - center[1]) / unit};
    if (at.x >= 0 && at.x <= half_width && at.y >= 0 && at.y <= frame_height)
      plot.dot(at, radius, classes.fill(classes.of(dimension)));
  }
  const double slot = std::min(120.0, half_width / classes.count);
  for (int i = 0; i < classes.count; ++i) {
    const double left = half_width / 2 + slot * (i - classes.count / 2.0);
    const double share = static_cast<double>(counts[static_cast<std::size_t>(i)]) /
                         static_cast<double>(points.size());
    plot.box({left + 1, height - 56}, {left + slot - 1, height - 47}, classes.fill(i));
    plot.label({left + slot / 2, height - 35}, text(classes.name(i), " (", percent(share), ")"),
               {.size = 13});
  }
  plot.label({half_width / 2, height - 14}, "Local dimension (share of points)",
             {.fill = color::ink, .size = 15});
  return plot.finish();
}

}  // namespace graphdim::detail::page
