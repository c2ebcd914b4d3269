#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <limits>
#include <numbers>
#include <optional>
#include <vector>

namespace graphdim {

struct farahmand_options {
  std::size_t k = 10;
  /// The most that one point can say. By default the number of varying columns, if there are any.
  std::optional<double> max_dimension{};

  static constexpr detail::method_info method{"fsa"};
  void for_each_option(auto visit) {
    visit("k", k);
    visit("max_dimension", max_dimension);
  }
  std::size_t neighbors() const { return k; }
};

/// Farahmand, Szepesvari and Audibert (2007): the mean over points of
/// min(ln 2 / ln(r_k / r_ceil(k/2)), max_dimension).
inline dimension_estimate farahmand(const data_source& source,
                                    const farahmand_options& options = {},
                                    const run_options& run = {}) {
  const std::size_t k = options.k;
  detail::require(k >= 2, "fsa needs k of at least 2, not ", k);
  const dataset data = detail::begin_estimate(options.method, source, k + 1, run);
  const std::size_t columns = data.origin().varying_columns.size();
  const double cap = options.max_dimension.value_or(
      columns > 0 ? detail::real(columns) : std::numeric_limits<double>::infinity());
  detail::require(cap > 0, "fsa needs a max_dimension above 0, not ", cap);

  const neighbor_graph graph = data.neighbors(k, run);
  std::vector<double> dimensions(graph.size());
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const auto r = graph.distances(i);
    dimensions[i] = std::min(std::numbers::ln2 / std::log(r[k - 1] / r[(k - 1) / 2]), cap);
  }
  const detail::sampled_mean mean = detail::sample_mean(dimensions);
  dimension_estimate result{.value = mean.value,
                            .interval = mean.interval(),
                            .scale = detail::median_last_distance(graph)};
  const auto capped = static_cast<std::size_t>(std::ranges::count(dimensions, cap));
  if (10 * capped > graph.size()) {
    result.notes.push_back({"capped", detail::text(100 * capped / graph.size(),
                                                   "% of the points were capped at ", cap, ".")});
  }
  return detail::finish_estimate(options.method, data, std::move(result));
}

}  // namespace graphdim
