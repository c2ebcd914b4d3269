#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/ratio_likelihood.hpp>
#include <graphdim/estimators/gride.hpp>
#include <vector>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE dimension_estimate gride_at(const neighborhoods& hoods, std::size_t inner,
                                            std::size_t outer) {
  std::vector<double> ratios(hoods.size());
  for (std::size_t i = 0; i < hoods.size(); ++i)
    ratios[i] = hoods.radius(i, outer) / hoods.radius(i, inner);
  const double median = interpolated_quantile(ratios, 0.5);
  const double largest = median + 20 * (interpolated_quantile(ratios, 0.95) - median);
  std::erase_if(ratios, [&](double ratio) { return ratio > largest; });
  for (double& ratio : ratios) ratio = std::log(ratio);

  dimension_estimate result = ratio_likelihood{ratios, inner, outer, /*unbiased=*/true}.maximum();
  result.scale = (hoods.mean_radius(inner) + hoods.mean_radius(outer)) / 2;
  return result;
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate gride(const data_source& source, const gride_options& options,
                                         const run_options& run) {
  const std::size_t outer = options.outer();
  detail::require<option_error>(options.n1 >= 1 && options.n1 < outer,
                                "gride needs 1 <= n1 < n2, not n1 = ", options.n1,
                                " and n2 = ", outer);
  const auto hoods = detail::find_neighborhoods(detail::listed::gride, source, {outer}, run);
  return detail::finish_estimate(detail::listed::gride, hoods,
                                 detail::gride_at(hoods, options.n1, outer));
}

}  // namespace graphdim
