#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/detail/metric_space.hpp>
#include <graphdim/inputs/detail/wrapping.hpp>
#include <memory>
#include <numbers>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// Euclidean distance the short way round each column.
struct periodic_metric {
  static constexpr const char* description = "a periodic box";
  std::vector<double> periods;
  std::vector<bool> closed;

  /// Taking the minimum last also keeps the compiler from fusing the product with the sum.
  GRAPHDIM_ALWAYS_INLINE void add(auto& sum, const auto& near, const auto& far,
                                  std::size_t column) const {
    const auto back = periods[column] - far;
    const auto direct_square = near * near;
    const auto back_square = back * back;
    sum += direct_square < back_square ? direct_square : back_square;
  }
  static double length(double sum) { return std::sqrt(sum); }
  static double largest_sum(double length) { return length * length * (1 + 0x1p-50); }

  /// A closed column becomes a circle of that circumference. Others are already cut at their gap.
  point_block embed(const point_block& points) const {
    const auto circles = static_cast<std::size_t>(std::count(closed.begin(), closed.end(), true));
    matrix<double> embedded(points.rows(), points.columns() + circles);
    for (std::size_t i = 0; i < points.rows(); ++i) {
      for (std::size_t c = 0, spare = points.columns(); c < points.columns(); ++c) {
        const double x = points(i, c);
        const double radius = periods[c] / (2 * std::numbers::pi);
        embedded(i, c) = closed[c] ? radius * std::sin(x / radius) : x;
        if (closed[c]) embedded(i, spare++) = radius * std::cos(x / radius);
      }
    }
    return point_block(std::move(embedded));
  }
};

struct periodic_manhattan_metric {
  static constexpr const char* description = "Manhattan distances in a periodic box";
  std::vector<double> periods;

  GRAPHDIM_ALWAYS_INLINE void add(auto& sum, const auto& near, const auto& far,
                                  std::size_t column) const {
    const auto back = periods[column] - far;
    sum += near < back ? near : back;
  }
  static double length(double sum) { return sum; }
  static double largest_sum(double length) { return length; }
};

}  // namespace detail

/// The points in a periodic box. `periods` has one entry for each column, or one for all; 0 marks a
/// column that is not periodic. Coordinates may lie anywhere, the box's edge included.
inline dataset with_periods(const point_source& points, std::vector<double> periods,
                            const run_options& run = {}, std::size_t at_most = max_rows) {
  auto box = detail::wrap_points(points, std::move(periods), at_most, run);
  if (std::ranges::all_of(box.periods, [](double period) { return std::isinf(period); })) {
    return {std::make_shared<detail::euclidean_space>(box.distinct.points),
            std::move(box.distinct.origin)};
  }
  return detail::under_metric(std::move(box.distinct),
                              detail::periodic_metric{box.periods, box.closed});
}

/// The same box, under the sum of the absolute differences.
inline dataset with_periodic_manhattan_distance(const point_source& points,
                                                std::vector<double> periods,
                                                const run_options& run = {},
                                                std::size_t at_most = max_rows) {
  auto box = detail::wrap_points(points, std::move(periods), at_most, run);
  return detail::under_metric(std::move(box.distinct),
                              detail::periodic_manhattan_metric{box.periods});
}

}  // namespace graphdim
