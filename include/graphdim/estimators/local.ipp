#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/farahmand.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/local/reading.hpp>
#include <graphdim/estimators/mom.hpp>
#include <graphdim/estimators/pca.hpp>
#include <graphdim/estimators/tle.hpp>
#include <numbers>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

static_assert(local_options().default_k() == patch_sizes.back());

inline local_reading read_point(const neighborhoods& hoods, std::size_t i, local_method estimator,
                                patch_choice choice, const run_options& run) {
  const std::size_t k = choice.k;
  const auto r = hoods.graph.distances(i).first(k);
  const auto products = [&] { return patch_products(hoods.data, hoods.graph, i, run); };
  const double root = std::sqrt(real(k - 1));  // the relative error of mle is 1 / root
  switch (estimator) {
    case local_method::mle:
      return mle_reading(r);
    case local_method::mom:
      return reading_with_error(mom_dimension(r), 1.1 / root, k);
    case local_method::fsa:
      return reading_with_error(farahmand_dimension(r, farahmand_cap(hoods.data.origin())),
                                1 / (std::numbers::ln2 * root), k);
    case local_method::tle:
      return reading_with_error(tle_dimension(products()), 0.7 / root, k);
    case local_method::ess:
      return ess_reading(area_skewness.dimension(centered_products(products(), k)), k);
    case local_method::pca:
      return whole_reading(
          static_cast<std::size_t>(patch_rank(products(), hoods.data.origin().columns, {}, run)),
          k);
    default:
      return read_shape(hoods, i, choice, run);
  }
}

/// Point i's reading, or the median one around it, widened to all but the extremes around it.
inline local_point settle_point(const neighborhoods& hoods, std::size_t i,
                                const std::vector<local_reading>& readings, bool smooth) {
  constexpr std::size_t smoothed_neighbors = 16;
  // An even count of neighbours and the point itself have a middle one.
  const std::size_t count = std::min(smoothed_neighbors, hoods.k() / 2 * 2);
  std::vector<local_reading> around{readings[i]};
  for (const point_index j : hoods.graph.neighbors(i).first(count)) around.push_back(readings[j]);
  std::ranges::sort(around, {}, [](const local_reading& r) { return std::pair(r.value, r.k); });
  const local_reading& chosen = smooth ? around[count / 2] : readings[i];
  const dimension_interval interval{std::min(chosen.interval.low, around[1].value),
                                    std::max(chosen.interval.high, around[count - 1].value)};
  require(interval.high < 1e9, "the local dimension is undefined at row ",
          hoods.data.origin().row_of_point[i], " (counted from 0): its distances tie; raise k");
  return {static_cast<int>(std::lround(chosen.value)), chosen.value, interval,
          hoods.radius(i, chosen.k) * hoods.data.origin().unit, chosen.k};
}

/// From the points' order to the user's, with duplicates filled in.
inline std::vector<local_point> in_row_order(const neighborhoods& hoods,
                                             const std::vector<local_point>& by_point) {
  const provenance& origin = hoods.data.origin();
  std::vector<local_point> rows(origin.rows);
  for (std::size_t i = 0; i < by_point.size(); ++i) rows[origin.row_of_point[i]] = by_point[i];
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (origin.first_copy) rows[row] = rows[(*origin.first_copy)[row]];
    require<unsupported_input>(rows[row].k > 0,
                               "local needs every row, but this dataset is a sample of them");
  }
  return rows;
}

}  // namespace detail

GRAPHDIM_INLINE local_estimate local_dimensions(const data_source& source,
                                                const local_options& options,
                                                const run_options& run) {
  const std::size_t k = options.k.value_or(options.default_k());
  detail::require<option_error>(k >= 4 && k <= detail::max_patch, "local needs k from 4 to ",
                                detail::max_patch, ", not ", k);
  detail::method_info method{"local", detail::needs::graph, detail::reads::distances};
  const dataset data = detail::begin_estimate(method, source, 5, run);
  const bool automatic = options.estimator == local_method::automatic;
  const bool has_shape = data.offers().covers(detail::needs::patches);
  const local_method estimator = automatic && !has_shape ? local_method::mle : options.estimator;
  const bool reads_distances = estimator == local_method::mle || estimator == local_method::mom ||
                               estimator == local_method::fsa;
  detail::require<unsupported_input>(has_shape || reads_distances, "local ",
                                     option_names(estimator)[static_cast<std::size_t>(estimator)],
                                     " is not valid for ", data.description(),
                                     "; auto, mle, mom and fsa are");

  const bool chooses_k = automatic && !options.k;
  const std::size_t wanted = chooses_k ? std::min(k, data.max_neighbors()) : k;
  const auto hoods = detail::find_neighborhoods(
      method, data, {wanted, options.k ? k : detail::checked_neighbors}, run);
  constexpr std::size_t k_without_shape = 32;  // there is nothing to choose the size by
  detail::patch_choice choice{chooses_k ? std::min(hoods.k(), k_without_shape) : hoods.k()};
  if (estimator == local_method::automatic) choice = detail::choose_patch_size(hoods, run);
  if (options.k) choice.k = k;

  std::vector<detail::local_reading> readings(hoods.size());
  detail::explaining_memory(detail::patch_memory(choice.k, run), [&] {
    parallel_for(hoods.size(), 64, run, "estimating", [&](std::size_t i) {
      readings[i] = detail::read_point(hoods, i, estimator, choice, run);
    });
  });
  std::vector<local_point> by_point(hoods.size());
  std::vector<double> values(hoods.size());
  parallel_for(hoods.size(), 1024, run, "smoothing", [&](std::size_t i) {
    by_point[i] = detail::settle_point(hoods, i, readings, options.smooth.value_or(automatic));
    values[i] = by_point[i].value;
  });

  local_estimate result{.rows = detail::in_row_order(hoods, by_point),
                        .k = choice.k,
                        .median = detail::interpolated_quantile(std::move(values), 0.5)};
  method.assumes.random_spacing =
      reads_distances || estimator == local_method::tle || choice.curved;
  const detail::neighborhoods used{data, hoods.graph.nearest(choice.k), hoods.searched,
                                   chooses_k ? choice.k : wanted};
  detail::record_use(detail::finish_estimate(method, used, {.value = result.median}), result);
  return result;
}

}  // namespace graphdim
