#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace graphdim {

enum class twonn_form { fit, likelihood, bayes };

constexpr std::array<std::string_view, 3> option_names(twonn_form /*value*/) {
  return {"fit", "likelihood", "bayes"};
}

struct twonn_options {
  twonn_form form = twonn_form::fit;
  double discard = 0.1;    ///< The share of the largest ratios to leave out; `bayes` uses them all.
  double prior_shape = 2;  ///< Of the gamma prior of `bayes`.
  double prior_rate = 5;

  static constexpr detail::method_info method{"twonn"};
  void for_each_option(auto visit) {
    visit("form", form);
    visit("discard", discard);
    visit("prior_shape", prior_shape);
    visit("prior_rate", prior_rate);
  }
  static std::size_t neighbors() { return detail::neighbors_to_search(2); }
};

namespace detail {

/// The slope through the origin of -ln(1 - i / n) on the `kept` smallest of the sorted ratios.
inline dimension_estimate twonn_fit(std::span<const double> sorted, std::size_t kept) {
  const double n = real(sorted.size());
  double xy = 0;
  double xx = 0;
  // A point's influence on the sum xy is the integral of y up to its own ratio.
  std::vector<double> influence(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i > 0) influence[i] = influence[i - 1];
    if (i >= std::min(kept, sorted.size() - 1)) continue;
    const double y = -std::log1p(-real(i + 1) / n);
    xy += sorted[i] * y;
    xx += sorted[i] * sorted[i];
    if (i > 0) influence[i] += y * (sorted[i] - sorted[i - 1]);
  }
  const double relative_margin = sample_mean(influence).margin / (xy / n);
  return {.value = xy / xx, .interval = relative_interval(xy / xx, relative_margin / normal_975)};
}

/// From ln(r_2 / r_1) at each point.
inline dimension_estimate twonn_from_ratios(std::vector<double> ratios,
                                            const twonn_options& options) {
  const double n = real(ratios.size());
  const auto gamma_mean = [](double shape, double rate) -> dimension_estimate {
    return {.value = shape / rate,
            .interval = relative_interval(shape / rate, std::sqrt(shared_distances / shape))};
  };
  if (options.form == twonn_form::bayes)
    return gamma_mean(options.prior_shape + n, options.prior_rate + n * mean(ratios));

  const auto kept = static_cast<std::size_t>(n * (1 - options.discard));
  require(kept >= 2, "twonn is left with ", kept, " of ", ratios.size(),
          " ratios and needs 2; lower discard or give more points");
  std::sort(ratios.begin(), ratios.end());
  if (options.form == twonn_form::fit) return twonn_fit(ratios, kept);
  // A discarded ratio is censored: all that is used of it is that it exceeds the last one kept.
  std::fill(ratios.begin() + static_cast<std::ptrdiff_t>(kept), ratios.end(), ratios[kept - 1]);
  return gamma_mean(real(kept - 1), n * mean(ratios));
}

}  // namespace detail

/// TwoNN (Facco, d'Errico, Rodriguez and Laio, 2017): r_2 / r_1 is Pareto with exponent d.
inline dimension_estimate twonn(const data_source& source, const twonn_options& options = {},
                                const run_options& run = {}) {
  detail::require(options.discard >= 0 && options.discard < 1,
                  "twonn needs a discard from 0 to below 1, not ", options.discard);
  detail::require(options.prior_shape >= 0 && options.prior_rate >= 0,
                  "twonn needs a prior_shape and a prior_rate of at least 0");
  const auto hoods = detail::find_neighborhoods(options.method, source, {2}, run);
  auto result = detail::twonn_from_ratios(detail::log_radius_ratios(hoods.graph, 1, 2), options);
  result.scale = (hoods.mean_radius(1) + hoods.mean_radius(2)) / 2;
  return detail::finish_from_distances(options.method, hoods, std::move(result));
}

}  // namespace graphdim
