#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/danco_reference.hpp>
#include <optional>
#include <vector>

namespace graphdim {

struct danco_options {
  std::size_t k = 10;  ///< Any other value simulates its balls, which takes a few searches more.
  /// If empty, the number of columns that vary.
  std::optional<std::size_t> max_dimension{};
  bool integer = false;  ///< The closest ball of whole dimension.

  static constexpr detail::method_info method{"danco", detail::patch_needs};
  void for_each_option(auto visit) {
    visit("k", k);
    visit("max_dimension", max_dimension);
    visit("integer", integer);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k + 1); }
};

/// DANCo (Ceruti, Bassis, Rozza, Lombardi, Casiraghi and Campadelli, 2014): the dimension of the
/// ball whose neighbour distances and angles, at the same sample size, diverge least from the
/// data's. It samples clouds of more than 65,536 points.
inline dimension_estimate danco(const data_source& source, const danco_options& options = {},
                                const run_options& run = {}) {
  using detail::real;
  const std::size_t k = options.k;
  detail::require(k >= 3 && k <= 256, "danco needs k from 3 to 256, not ", k);
  detail::require(options.max_dimension.value_or(1) >= 1,
                  "danco needs a max_dimension of at least 1");
  const auto hoods = detail::find_neighborhoods(
      options.method, source, {k + 1}, run, static_cast<std::size_t>(detail::danco_sizes.back()));
  const std::size_t n = hoods.size();
  const std::size_t columns = hoods.data.origin().varying_columns.size();
  const double limit =
      std::min(detail::danco_dimensions.back(),
               real(options.max_dimension.value_or(columns > 0 ? columns : max_rows)));

  const detail::danco_terms terms(hoods.data, hoods.graph, run);
  const detail::danco_statistics measured = terms.summary();
  if (!(measured.distance_dimension < 1e6))  // every distance ties
    return detail::finish_estimate(options.method, hoods.data, {.value = HUGE_VAL});
  const auto reference = k == detail::danco_table_k
                             ? detail::tabulated_reference(n)
                             : detail::simulated_reference(n, k, measured, limit, run);
  dimension_estimate result{
      .value = detail::closest_ball(measured, reference, k, limit, options.integer),
      .statistic = measured.distance_dimension};

  // The points are in random order, so the spread between shares of them is sampling error.
  constexpr std::size_t parts = 10;
  std::vector<double> by_part;
  for (std::size_t part = 0; part < parts && n >= parts; ++part) {
    by_part.push_back(detail::closest_ball(terms.summary(part, parts), reference, k,
                                           detail::danco_dimensions[reference.size() - 1], false));
  }
  if (!by_part.empty()) {
    const double margin = detail::sample_mean(by_part, 2).margin;
    result.interval = {std::max(1.0, result.value - margin),
                       std::min(limit, result.value + margin)};
  }
  if (result.value >= limit && limit != real(columns)) {
    result.notes.push_back(
        {"at-limit", detail::text("The estimate is at the largest dimension tried, ", limit,
                                  ": take it as a lower bound.")});
  }
  detail::caution_about_spacing(hoods.searched, result.notes);
  return detail::finish_from_angles(options.method, hoods, std::move(result));
}

}  // namespace graphdim
