#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/views.hpp>
#include <graphdim/estimators/detail/cautions.hpp>
#include <utility>

// What the same cloud shows with fewer points, and so at a larger scale.

namespace graphdim::detail::joint {

inline dimension_estimate read_thinned(const evidence& found, std::size_t rows,
                                       const run_options& run) {
  return make_view(thinned(found, rows, run), run).summary;
}

/// Compares the reading of the points as given with that of a quarter of them.
inline void note_drift(const view& given, const run_options& run, dimension_estimate& result) {
  const std::size_t quarter = given.found.rows() / 4;
  if (quarter < 2 * min_points) return;
  const double earlier = read_thinned(given.found, quarter, run).value;
  if (std::abs(earlier - result.value) <= std::max(0.5, 0.1 * result.value)) return;
  result.notes.push_back(
      {"changes-with-sample-size", text("The answer still changes with sample size: ", quarter,
                                        " of the points give ", one_decimal(earlier), ".")});
}

/// Lines that run side by side, as those of a scan or a coil do, are a surface at a larger scale.
/// The points cannot say which is meant, so the interval holds both.
inline void allow_for_scan_lines(const evidence& found, const run_options& run,
                                 dimension_estimate& result) {
  constexpr std::size_t coarse_rows = 300;
  constexpr double chance_of_surface = 0.2;
  if (found.rows() < 4 * coarse_rows) return;
  // An evenly stepped coil can read as a grid, though its spanning tree runs from end to end.
  const bool reads_as_both = result.value < 1.5 ? read_thinned(found, coarse_rows, run).mode == 2
                                                : result.value < 2.5 && found.is_one_line;
  if (!reads_as_both) return;
  result.posterior = {{1, 1 - chance_of_surface}, {2, chance_of_surface}};
  result.value = 1;
  result.mode = 1;
  result.interval = {1, 2};
  result.notes.push_back({"scan-lines",
                          "The points lie on lines that run closely enough to cover a surface, so "
                          "the interval holds both."});
}

}  // namespace graphdim::detail::joint
