#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/pca.hpp>
#include <graphdim/statistics/patch_spectrum.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The rule's answer for the eigenvalues of so many points and columns (0 if there are none).
inline double pca_rank(std::vector<double> values, std::size_t points, std::size_t columns,
                       const pca_options& options) {
  namespace rules = rank_rules;
  // Constant columns and flat directions have eigenvalues too, which four of the rules weigh.
  values.resize(columns == 0 ? points : std::min(points, columns));
  const double floor = spectrum_floor * values[0];
  for (double& value : values) value = std::max(value, floor);
  switch (options.rule) {
    case rank_rule::fukunaga_olsen:
      return real(rules::count_above(values, options.threshold * values[0]));
    case rank_rule::variance:
      return real(rules::holding(values, options.share));
    case rank_rule::participation:
      return rules::participation(values);
    case rank_rule::max_gap:  // centring makes eigenvalue number `points` 0 for any cloud
      return real(rules::max_gap(std::span(values).first(std::min(values.size(), points - 1))));
    case rank_rule::fan:
      return real(rules::fan(values, options.fan_gap, options.fan_share, options.share));
    case rank_rule::kaiser:
      return real(rules::count_above(values, rules::total(values) / real(values.size())));
    default:
      return real(rules::broken_stick(values));
  }
}

GRAPHDIM_INLINE double patch_rank(const matrix<double>& products, std::size_t columns,
                                  const pca_options& options, const run_options& run) {
  const std::size_t size = products.rows();
  return pca_rank(patch_spectrum(centered_products(products, size), run), size, columns, options);
}

inline dimension_estimate local_pca(const data_source& source, const pca_options& options,
                                    const run_options& run) {
  require<option_error>(options.k >= 2 && options.k <= max_patch, "pca needs k from 2 to ",
                        max_patch, ", or 0 for the whole cloud");
  constexpr method_info method{"pca", needs::patches, reads::shape};
  const auto hoods = find_neighborhoods(method, source, {options.k}, run);
  const auto ranks = read_patches(hoods, run, [&](const matrix<double>& products) {
    return patch_rank(products, hoods.data.origin().columns, options, run);
  });
  return finish_estimate(
      method, hoods,
      pool_dimensions(ranks, pooling::mean, 1 + real(hoods.size()) * shared_pairs(hoods.graph)));
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate pca(const data_source& source, const pca_options& options,
                                       const run_options& run) {
  using detail::require;
  require<option_error>(options.threshold >= 0 && options.threshold < 1,
                        "pca needs a threshold from 0 to below 1");
  require<option_error>(
      options.share > 0 && options.share <= 1 && options.fan_share > 0 && options.fan_share <= 1,
      "pca needs a share and a fan_share above 0, up to 1");
  require<option_error>(options.fan_gap > 1, "pca needs a fan_gap above 1");
  if (options.k > 0) return detail::local_pca(source, options, run);

  const dataset data = detail::begin_estimate(detail::listed::pca, source, 2, run);
  const point_block points = data.coordinates();
  const auto values = detail::explaining_memory(
      detail::spectrum_memory(points, "give fewer rows or columns"),
      [&] { return detail::eigenvalues_of(detail::second_moments(points, run)); });
  const auto holding = [&](double share) {
    return static_cast<int>(detail::rank_rules::holding(values, share));
  };
  dimension_estimate result{
      .value = detail::pca_rank(values, data.size(), data.origin().columns, options),
      .linear_rank = linear_ranks{holding(0.9), holding(0.99)}};
  if (result.value == 0) {
    result.notes.push_back({"no-leading-component",
                            "No component stands out from the others, so this rule counts none; "
                            "the cloud may fill all its columns."});
  } else if (2 * result.value >= detail::real(data.size() - 1) &&
             result.value < detail::real(data.origin().varying_columns.size())) {
    result.notes.push_back(
        {"few-points", detail::text(data.size(), " points span at most ", data.size() - 1,
                                    " directions: take this as a lower bound.")});
  }
  return detail::finish_estimate(detail::listed::pca, data, std::move(result));
}

}  // namespace graphdim
