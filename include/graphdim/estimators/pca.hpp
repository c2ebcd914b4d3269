#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/statistics/patch_spectrum.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <vector>

namespace graphdim {

struct pca_options {
  rank_rule rule = rank_rule::fukunaga_olsen;
  std::size_t k = 0;  ///< 0 for the whole cloud; else the mean over patches of k neighbours.
                      /// `fukunaga_olsen` counts eigenvalues above this share of the largest.
  double threshold = 0.05;
  double share = 0.95;  ///< Of the variance: what `variance` keeps, and `fan` takes for signal.
  double fan_gap = 10;
  double fan_share = 0.8;

  static constexpr detail::method_info method{"pca", {.coordinates = true}};
  void for_each_option(auto visit) {
    visit("rule", rule);
    visit("k", k);
    visit("threshold", threshold);
    visit("share", share);
    visit("fan_gap", fan_gap);
    visit("fan_share", fan_share);
  }
  std::size_t neighbors() const { return k == 0 ? 0 : detail::neighbors_to_search(k); }
};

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

inline double patch_rank(const neighborhoods& hoods, std::size_t i, const pca_options& options,
                         const run_options& run) {
  const auto products =
      centered_products(patch_products(hoods.data, hoods.graph, i, run), hoods.k());
  return pca_rank(patch_spectrum(products, run), hoods.k(), hoods.data.origin().columns, options);
}

inline dimension_estimate local_pca(const data_source& source, const pca_options& options,
                                    const run_options& run) {
  require(options.k >= 2 && options.k <= max_patch, "pca needs k from 2 to ", max_patch,
          ", or 0 for the whole cloud");
  constexpr method_info method{"pca", patch_needs};
  const auto hoods = find_neighborhoods(method, source, {options.k}, run);
  const auto ranks = pointwise(hoods.size(), hoods.k() * hoods.k(), run,
                               [&](std::size_t i) { return patch_rank(hoods, i, options, run); });
  return finish_from_angles(
      method, hoods,
      pool_dimensions(ranks, pooling::mean, 1 + real(hoods.size()) * shared_pairs(hoods.graph)));
}

}  // namespace detail

/// The number of principal components that matter. Of the whole cloud, that is the dimension of the
/// flat space around it: an upper bound for a curved manifold.
inline dimension_estimate pca(const data_source& source, const pca_options& options = {},
                              const run_options& run = {}) {
  using detail::require;
  require(options.threshold >= 0 && options.threshold < 1,
          "pca needs a threshold from 0 to below 1");
  require(
      options.share > 0 && options.share <= 1 && options.fan_share > 0 && options.fan_share <= 1,
      "pca needs a share and a fan_share above 0, up to 1");
  require(options.fan_gap > 1, "pca needs a fan_gap above 1");
  if (options.k > 0) return detail::local_pca(source, options, run);

  const dataset data = detail::begin_estimate(options.method, source, 2, run);
  const auto values = detail::eigenvalues_of(detail::second_moments(data.coordinates(), run));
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
  return detail::finish_estimate(options.method, data, std::move(result));
}

}  // namespace graphdim
