#pragma once

#include <span>
#include <string>
#include <vector>

#include "show/findings.hpp"

// The report's plots, each one SVG element.

namespace graphdim::cli {

inline constexpr double half_width = 540;
inline constexpr double full_width = 1140;
inline constexpr double plot_height = 290;

struct named_estimate {
  std::string name;
  const dimension_estimate* estimate;
};

/// Expects a posterior.
std::string posterior_plot(const dimension_estimate& result);
std::string scale_plot(const scale_curve& curve, double width);
/// One estimate a row. With `first_is_answer`, a band carries its interval across the others.
std::string comparison_plot(std::span<const named_estimate> rows, bool first_is_answer,
                            double width);
/// Estimates in their order from left to right, joined by a line.
std::string series_plot(std::span<const named_estimate> items, const std::string& axis_title);
std::string projection_plot(std::span<const projected_point> points, double height);

/// The height of a `comparison_plot`, so that its neighbour can match it.
double comparison_height(std::size_t rows);

}  // namespace graphdim::cli
