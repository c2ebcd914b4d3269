#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/ess.hpp>
#include <graphdim/estimators/ess/skewness.hpp>
#include <optional>
#include <utility>

namespace graphdim {
namespace detail {

inline const skewness& skewness_of(ess_form form) {
  if (form == ess_form::area) return area_skewness;
  return form == ess_form::projection ? projection_skewness : volume_skewness;
}

GRAPHDIM_INLINE double ess_patch_error(std::size_t size, double dimension) {
  return 2 / real(size) * (1 - 2 / (dimension + 1));
}

/// Centring a patch tilts each pair by 1 / (size - 1), which adds the square of that to the inverse
/// of the dimension. The note is given once that lowers the value by a tenth.
inline std::optional<note> tilt_caution(const dataset& data, std::size_t size, double value) {
  const std::size_t columns = data.origin().varying_columns.size();
  if (10 * value < real(size - 1) * real(size - 1) || (columns > 0 && value >= real(columns)))
    return {};
  return note{"few-points", text("A patch of ", size,
                                 " points is too small for a dimension this high, so this method "
                                 "reads low: take it as a lower bound.")};
}

inline dimension_estimate whole_cloud_ess(const data_source& source, const ess_options& options,
                                          const run_options& run) {
  constexpr std::size_t most_points = 2000;  // the cost is quadratic
  constexpr method_info method{"ess", needs::patches, reads::variance};
  const dataset data = begin_estimate(method, source, 4, run, most_points);
  const auto products = centered_products(
      patch_products(data, 0, first_indices(data.size()), data.distance(0, 1), run), data.size(),
      run);
  const skewness& skew = skewness_of(options.form);
  const double value = skew.dimension(products, run);
  const double statistic = std::abs(skew.measure(products, run));
  dimension_estimate result{.value = value, .statistic = statistic};
  add_note(result.notes, tilt_caution(data, data.size(), value));
  return finish_estimate(method, data, std::move(result));
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate ess(const data_source& source, const ess_options& options,
                                       const run_options& run) {
  if (options.k == 0) return detail::whole_cloud_ess(source, options, run);
  detail::require<option_error>(options.k >= 4 && options.k <= detail::max_patch,
                                "ess needs k from 4 to ", detail::max_patch,
                                ", or 0 for the whole cloud");
  const auto hoods = detail::find_neighborhoods(detail::listed::ess, source,
                                                detail::shrinking_if_default(options.k), run);
  const std::size_t k = hoods.k();
  const auto dimensions = detail::read_patches(hoods, run, [&](const matrix<double>& products) {
    return detail::skewness_of(options.form)
        .dimension(detail::centered_products(products, k, run), run);
  });
  auto result = detail::pool_dimensions(dimensions, options.pool, detail::shared_distances);
  if (result.interval) {
    // The error that overlapping patches have in common does not show in their spread.
    const double common = detail::normal_975 * detail::ess_patch_error(k, result.value) *
                          result.value * std::sqrt(detail::shared_pairs(hoods.graph));
    const double margin = std::hypot((result.interval->high - result.interval->low) / 2, common);
    result.interval = detail::sampled_mean{result.value, margin}.interval();
  }
  detail::add_note(result.notes, detail::tilt_caution(hoods.data, k, result.value));
  if (4 * k > hoods.size()) {
    result.notes.push_back({"wide-neighborhoods",
                            detail::text("Each neighbourhood holds ", k, " of the ", hoods.size(),
                                         " points, so curvature counts as dimension; lower k.")});
  }
  return detail::finish_estimate(detail::listed::ess, hoods, std::move(result));
}

}  // namespace graphdim
