#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/danco.hpp>
#include <graphdim/estimators/danco/reference.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <utility>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE dimension_estimate danco(const data_source& source, const danco_options& options,
                                         const run_options& run) {
  using detail::real;
  const std::size_t k = options.k;
  detail::require<option_error>(k >= 3 && k <= 256, "danco needs k from 3 to 256, not ", k);
  detail::require<option_error>(options.max_dimension.value_or(1) >= 1,
                                "danco needs a max_dimension of at least 1");
  const auto hoods =
      detail::find_neighborhoods(detail::listed::danco, source, {k + 1}, run,
                                 static_cast<std::size_t>(detail::danco_sizes.back()));
  const std::size_t n = hoods.size();
  const std::size_t columns = hoods.data.origin().varying_columns.size();
  const double limit =
      std::min(detail::danco_dimensions.back(),
               real(options.max_dimension.value_or(columns > 0 ? columns : max_rows)));

  const detail::danco_terms terms(hoods.data, hoods.graph, run);
  const detail::danco_statistics measured = terms.summary();
  if (!(measured.distance_dimension < 1e6)) {
    detail::fail_undefined(detail::listed::danco, hoods.data, hoods.searched,
                           "too many distances tie", "try a larger k or the default method");
  }
  const auto reference = k == detail::danco_table_k
                             ? detail::tabulated_reference(n)
                             : detail::simulated_reference(n, k, measured, limit, run);
  dimension_estimate result{
      .value = detail::closest_ball(measured, reference, k, limit, options.integer),
      .statistic = measured.distance_dimension};

  // The points are in random order, so the spread between shares of them is sampling error. Shares
  // have distances in common, which at most doubles the variance.
  constexpr std::size_t parts = 10;
  std::vector<double> by_part;
  for (std::size_t part = 0; part < parts && n >= parts; ++part) {
    by_part.push_back(detail::closest_ball(terms.summary(part, parts), reference, k,
                                           detail::danco_dimensions[reference.size() - 1], false));
  }
  if (!by_part.empty()) {
    const double margin = detail::sample_mean(by_part, /*design_effect=*/2).margin;
    result.interval = {std::max(1.0, result.value - margin),
                       std::min(limit, result.value + margin)};
  }
  if (result.value >= limit && limit != real(columns)) {
    result.notes.push_back(
        {"at-limit", detail::text("The estimate is at the largest dimension tried, ", limit,
                                  ": take it as a lower bound.")});
  }
  return detail::finish_estimate(detail::listed::danco, hoods, std::move(result));
}

}  // namespace graphdim
