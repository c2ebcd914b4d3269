#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <vector>

namespace graphdim {

struct l2n2_options {
  /// If false, it uses the constants of an infinite sample, and reads low in high dimension.
  bool calibrated = true;

  void for_each_option(auto visit) { visit("calibrated", calibrated); }
  std::size_t neighbors() const { return detail::neighbors_to_search(2); }
};

/// L2N2 (Ong, Bobrowski, Reinert and Skraba, 2026): the mean of -ln ln(r2 / r1), which is the
/// `statistic`, tends to ln d plus Euler's constant. For a finite sample it is a ln d + b, with a
/// and b fitted on Gaussians of that size.
dimension_estimate l2n2(const data_source& source, const l2n2_options& options = {},
                        const run_options& run = {});

namespace detail {

/// -ln ln(r2 / r1) at each point where the two do not tie.
std::vector<double> log_log_ratios(const neighbor_graph& graph);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/l2n2.ipp>
#endif
