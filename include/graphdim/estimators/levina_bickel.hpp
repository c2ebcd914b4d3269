#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>

namespace graphdim {

struct levina_bickel_options {
  std::size_t k = 5;

  static constexpr detail::method_info method{"lb"};
  void for_each_option(auto visit) { visit("k", k); }
  std::size_t neighbors() const { return k; }
};

/// Levina and Bickel (2004): the mean over points of (k - 2) / sum_{j<k} ln(r_k / r_j).
inline dimension_estimate levina_bickel(const data_source& source,
                                        const levina_bickel_options& options = {},
                                        const run_options& run = {}) {
  const std::size_t k = options.k;
  detail::require(k >= 3, "lb needs k of at least 3, not ", k);
  const dataset data = detail::begin_estimate(options.method, source, k + 1, run);
  const neighbor_graph graph = data.neighbors(k, run);
  double sum = 0;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const auto r = graph.distances(i);
    double log_ratios = 0;
    for (const double inner : r) log_ratios += std::log(r.back() / inner);
    sum += detail::real(k - 2) / log_ratios;
  }
  return detail::finish_estimate(options.method, data, {.value = sum / detail::real(graph.size())});
}

}  // namespace graphdim
