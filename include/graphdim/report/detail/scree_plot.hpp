#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/estimators/spectrum.hpp>
#include <graphdim/report/detail/svg.hpp>
#include <string>
#include <vector>

namespace graphdim::detail::page {

/// The leading eigenvalues on a logarithmic scale, with the edge of the noise.
inline std::string scree_plot(const linear_spectrum& found, double width) {
  constexpr std::size_t most_dots = 150;
  const auto rank = static_cast<std::size_t>(found.signal_rank);
  const std::size_t shown = found.worth_showing();
  // Eigenvalues of 0 are drawn on the axis.
  const double lowest = std::max(found.eigenvalues[shown - 1], found.noise_edge / 100);
  const plot_scale x{0.4, real(shown) + 0.6, 78, width - 10};
  const plot_scale y{std::min(lowest, found.noise_edge) / 1.3,
                     1.3 * std::max(found.eigenvalues[0], found.noise_edge), plot_height - 54, 8,
                     true};
  const auto place = [&](std::size_t i) {
    return pixel{x(real(i + 1)), y(std::max(found.eigenvalues[i], y.low))};
  };
  svg plot(width, plot_height, "Eigenvalue of each principal component");
  plot.left_axis(x, y, found.evened ? "Eigenvalue, noise evened" : "Variance");
  std::vector<pixel> corners(shown);
  for (std::size_t i = 0; i < shown; ++i) corners[i] = place(i);
  plot.path(corners, color::quiet, 1.5);
  const double edge = y(found.noise_edge);
  plot.line({x.from, edge}, {x.to, edge}, color::accent, 1.5, true);
  plot.label({x.to, edge + (edge < y.to + 20 ? 12 : -12)}, "edge of the noise",
             {.anchor = "end", .fill = color::accent});
  for (std::size_t i = 0; i < shown; i += 1 + shown / most_dots) {
    plot.dot(place(i), shown > 60 ? 2.5 : 4, i < rank ? color::data : color::quiet,
             text(i + 1, ": ", rounded(found.eigenvalues[i])));
  }
  plot.bottom_axis(x, y, "Component", 1);
  return plot.finish();
}

}  // namespace graphdim::detail::page
