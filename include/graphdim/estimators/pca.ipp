#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/pca.hpp>
#include <graphdim/estimators/pca/noise_rules.hpp>
#include <graphdim/estimators/pca/parallel_analysis.hpp>
#include <graphdim/estimators/pca/plain_rows.hpp>
#include <graphdim/statistics/patch_spectrum.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The quantile of the Tracy-Widom law for a test at this level, if it is a tabulated one.
inline std::optional<double> tracy_widom_above(double alpha) {
  constexpr double table[][2] = {
      {0.1, 0.4501}, {0.05, 0.9793}, {0.01, tracy_widom_99}, {0.005, 2.4224}, {0.001, 3.2724}};
  for (const auto& [level, quantile] : table)
    if (level == alpha) return quantile;
  return {};
}

/// By a rule that weighs the eigenvalues against those of noise.
inline std::size_t rank_above_noise(std::vector<double> values, std::size_t points,
                                    std::size_t columns, const pca_options& options) {
  // Where most eigenvalues are rounding error, there is no noise to measure.
  const std::size_t exact = rank_rules::count_above(values, 0);
  if (!options.noise_variance && 2 * exact <= std::min(points - 1, columns)) return exact;
  values.resize(columns);
  for (double& value : values) value = std::max(value, 0.0) / real(points - 1);
  const noise_rules rules(values, points, options.noise_variance);
  switch (options.rule) {
    case rank_rule::marchenko_pastur:
      return rules.marchenko_pastur();
    case rank_rule::gavish_donoho:
      return rules.gavish_donoho();
    case rank_rule::kritchman_nadler:
      return rules.kritchman_nadler(*tracy_widom_above(options.alpha));
    case rank_rule::minka:
      return rules.minka();
    default:
      return rules.denoised();
  }
}

/// The rule's answer for the eigenvalues of so many points and columns (0 if there are none).
inline double pca_rank(std::vector<double> values, std::size_t points, std::size_t columns,
                       const pca_options& options) {
  namespace rules = rank_rules;
  if (options.rule > rank_rule::broken_stick)
    return real(
        rank_above_noise(std::move(values), points, columns == 0 ? points : columns, options));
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
  return pca_rank(patch_spectrum(centered_products(products, size, run), run), size, columns,
                  options);
}

inline dimension_estimate local_pca(const data_source& source, const pca_options& options,
                                    const run_options& run) {
  require<option_error>(options.k >= 2 && options.k <= max_patch, "pca needs k from 2 to ",
                        max_patch, ", or 0 for the whole cloud");
  require<option_error>(
      options.rule != rank_rule::parallel && !options.noise_variance,
      "pca takes the parallel rule and a noise_variance for the whole cloud only");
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
  require<option_error>(options.noise_variance.value_or(1) > 0,
                        "pca needs a noise_variance above 0");
  require<option_error>(detail::tracy_widom_above(options.alpha).has_value(),
                        "pca needs an alpha of 0.1, 0.05, 0.01, 0.005 or 0.001");
  require<option_error>(options.draws >= 1 && options.draws <= 100'000,
                        "pca needs 1 to 100,000 draws");
  require<option_error>(options.quantile > 0 && options.quantile <= 1,
                        "pca needs a quantile above 0, up to 1");
  if (options.k > 0) return detail::local_pca(source, options, run);

  // The draws of parallel analysis need the rows in an order that does not depend on the caller's.
  const bool is_parallel = options.rule == rank_rule::parallel;
  const auto plain = source.points() && !is_parallel
                         ? detail::find_plain_rows(*source.points(), run)
                         : std::nullopt;
  const dataset data =
      plain ? plain->sample : detail::begin_estimate(detail::listed::pca, source, 2, run);
  const point_block points = plain ? plain->points : data.coordinates();
  const std::size_t rows = points.rows();
  const auto values =
      detail::explaining_memory(detail::spectrum_memory(points, "give fewer rows or columns"), [&] {
        const std::vector<double> means = plain ? plain->means : detail::column_means(points, run);
        return detail::eigenvalues_of(
            detail::self_products({points, !detail::is_wide(points), means}, run), run);
      });
  const auto holding = [&](double share) {
    return static_cast<int>(detail::rank_rules::holding(values, share));
  };
  pca_options in_unit = options;
  if (in_unit.noise_variance) *in_unit.noise_variance /= std::pow(data.origin().unit, 2);
  dimension_estimate result{
      .value = is_parallel ? detail::real(detail::parallel_analysis(points, values, options, run))
                           : detail::pca_rank(values, rows, data.origin().columns, in_unit),
      .linear_rank = linear_ranks{holding(0.9), holding(0.99)},
      .rows_used = rows};
  if (result.value == 0) {
    result.notes.push_back({"no-leading-component",
                            "No component stands out from the others, so this rule counts none; "
                            "the cloud may fill all its columns."});
  } else if (2 * result.value >= detail::real(rows - 1) &&
             result.value < detail::real(data.origin().varying_columns.size())) {
    result.notes.push_back(
        {"few-points", detail::text(rows, " points span at most ", rows - 1,
                                    " directions: take this as a lower bound.")});
  }
  return detail::finish_estimate(detail::listed::pca, data, std::move(result));
}

}  // namespace graphdim
