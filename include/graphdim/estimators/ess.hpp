#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/detail/skewness.hpp>
#include <string_view>

namespace graphdim {

/// What is measured: the area that two vectors span, the projection of one on another, or the
/// volume that three span. The authors call them a, b, and a with d = 2.
enum class ess_form { area, projection, volume };

constexpr std::array<std::string_view, 3> option_names(ess_form /*value*/) {
  return {"area", "projection", "volume"};
}

struct ess_options {
  std::size_t k = 100;  ///< 0 takes the whole cloud as one patch.
  ess_form form = ess_form::area;
  pooling pool = pooling::mean;

  static constexpr detail::method_info method{"ess", detail::patch_needs};
  void for_each_option(auto visit) {
    visit("k", k);
    visit("form", form);
    visit("pool", pool);
  }
  std::size_t neighbors() const { return k == 0 ? 0 : detail::neighbors_to_search(k); }
};

namespace detail {

inline const skewness& skewness_of(ess_form form) {
  if (form == ess_form::area) return area_skewness;
  return form == ess_form::projection ? projection_skewness : volume_skewness;
}

/// The standard error of ln(dimension) from one patch: each pair gives one angle, and on a
/// line all angles are the same.
inline double ess_patch_error(std::size_t size, double dimension) {
  return 2 / real(size) * (1 - 2 / (dimension + 1));
}

inline dimension_estimate whole_cloud_ess(const data_source& source, const ess_options& options,
                                          const run_options& run) {
  const dataset data = begin_estimate(options.method, source, 4, run, 2000);
  const auto products = centered_products(
      patch_products(data, 0, first_indices(data.size()), data.distance(0, 1), run), data.size());
  const skewness& skew = skewness_of(options.form);
  const double value = skew.dimension(products);
  const double statistic = std::abs(skew.measure(products));
  return finish_estimate(options.method, data, {.value = value, .statistic = statistic});
}

}  // namespace detail

/// Expected simplex skewness (Johnsson, Soneson and Fontes, 2015): the higher the dimension, the
/// closer the vectors from a patch's centroid to its points are to perpendicular.
inline dimension_estimate ess(const data_source& source, const ess_options& options = {},
                              const run_options& run = {}) {
  if (options.k == 0) return detail::whole_cloud_ess(source, options, run);
  detail::require(options.k >= 4 && options.k <= detail::max_patch, "ess needs k from 4 to ",
                  detail::max_patch, ", or 0 for the whole cloud");
  const auto hoods = detail::find_neighborhoods(
      options.method, source, detail::shrinkable(options.k, ess_options().k), run);
  const std::size_t k = hoods.k();
  const auto dimensions = detail::pointwise(hoods.size(), k * k, run, [&](std::size_t i) {
    const auto products = detail::patch_products(hoods.data, hoods.graph, i, run);
    return detail::skewness_of(options.form).dimension(detail::centered_products(products, k));
  });
  auto result = detail::pool_dimensions(dimensions, options.pool, detail::shared_distances);
  if (result.interval) {
    // The error that overlapping patches have in common does not show in their spread.
    const double common = detail::normal_975 * detail::ess_patch_error(k, result.value) *
                          result.value * std::sqrt(detail::shared_pairs(hoods.graph));
    const double margin = std::hypot((result.interval->high - result.interval->low) / 2, common);
    result.interval = detail::sampled_mean{result.value, margin}.interval();
  }
  if (4 * k > hoods.size()) {
    result.notes.push_back({"wide-neighborhoods",
                            detail::text("Each neighbourhood holds ", k, " of the ", hoods.size(),
                                         " points, so curvature counts as dimension; lower k.")});
  }
  return detail::finish_from_angles(options.method, hoods, std::move(result));
}

}  // namespace graphdim
