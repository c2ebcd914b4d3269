#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/l2n2.hpp>
#include <graphdim/estimators/l2n2/table.hpp>
#include <numbers>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE std::vector<double> log_log_ratios(const neighbor_graph& graph) {
  // Closer than this, two distances differ by rounding, and one such pair would rule the mean.
  constexpr double tie = 1e-7;
  std::vector<double> terms = log_radius_ratios(graph, 1, 2);
  std::erase_if(terms, [](double ratio) { return ratio < tie; });
  for (double& term : terms) term = -std::log(term);
  return terms;
}

inline constexpr l2n2_line l2n2_limit{1, std::numbers::egamma};

/// Between the sizes of the table, linear in ln n. Past them it nears the limit as 1 / ln n does.
inline l2n2_line l2n2_line_for(std::size_t points) {
  const auto between = [](const l2n2_line& a, const l2n2_line& b, double share) -> l2n2_line {
    return {std::lerp(a.slope, b.slope, share), std::lerp(a.offset, b.offset, share)};
  };
  const double power = std::log2(real(points));
  const double last = real(l2n2_first_power + l2n2_table.size() - 1);
  if (power >= last) return between(l2n2_limit, l2n2_table.back(), last / power);
  const double place = std::max(power - real(l2n2_first_power), 0.0);
  const auto below = static_cast<std::size_t>(place);
  return between(l2n2_table[below], l2n2_table[below + 1], place - real(below));
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate l2n2(const data_source& source, const l2n2_options& options,
                                        const run_options& run) {
  using namespace detail;
  const dataset data =
      begin_estimate(listed::l2n2, source, std::size_t{1} << l2n2_first_power, run);
  const auto hoods = find_neighborhoods(listed::l2n2, data, {2}, run);
  const std::vector<double> terms = log_log_ratios(hoods.graph);
  if (2 * terms.size() < hoods.size()) {
    fail_undefined(listed::l2n2, data, hoods.searched, "most points' two nearest distances tie",
                   "try the default method");
  }
  const l2n2_line line = options.calibrated ? l2n2_line_for(hoods.size()) : l2n2_limit;
  // A finite sample only lowers the statistic. Below a dimension of about 3 the straight line would
  // have it raised, and read a curve as 0.9, so the limit holds there.
  const auto to_dimension = [&](double x) {
    return std::exp(std::max((x - line.offset) / line.slope, x - l2n2_limit.offset));
  };
  const sampled_mean found = sample_mean(terms);
  dimension_estimate result{.value = to_dimension(found.value),
                            .interval = found.interval(to_dimension),
                            .statistic = found.value,
                            .scale = (hoods.mean_radius(1) + hoods.mean_radius(2)) / 2};
  if (options.calibrated && result.value > real(l2n2_largest_dimension) + 0.5) {
    result.notes.push_back(
        {"beyond-calibration", text("The constants were fitted up to dimension ",
                                    l2n2_largest_dimension, ". Above it this method reads low.")});
  }
  method_info method = listed::l2n2;
  method.assumes.dense_sample = !options.calibrated;
  return finish_estimate(method, hoods, std::move(result));
}

}  // namespace graphdim
