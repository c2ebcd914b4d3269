#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/bid.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/discrete/binomial_fit.hpp>
#include <graphdim/estimators/discrete/copies.hpp>
#include <graphdim/inputs/detail/hamming_space.hpp>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The points under the Hamming distance, which must count bits.
inline std::shared_ptr<const hamming_space> as_bits(const dataset& data) {
  auto bits = std::dynamic_pointer_cast<const hamming_space>(data.space());
  if (!bits) {
    const auto columns = data.offers().coordinates ? data.coordinates() : data.given_columns();
    require<unsupported_input>(columns.has_value(), "bid is not valid for ", data.description(),
                               "; give it the bits themselves");
    bits = std::make_shared<hamming_space>(symbol_table(*columns));
  }
  require<unsupported_input>(bits->symbols().is_binary(),
                             "bid is for binary data, but a column here holds more than two "
                             "values; take their signs, or use another method");
  return bits;
}

/// How many pairs of rows there are at each distance, and how many are left without each of some
/// groups of the rows.
class pair_histogram {
 public:
  static constexpr std::size_t groups = 8;

  pair_histogram(const symbol_table& bits, std::span<const double> copies, std::size_t columns,
                 const run_options& run)
      : pairs_(groups * groups, columns + 1) {
    constexpr std::size_t batch = 64;
    const std::size_t size = bits.rows();
    const auto count_differences = GRAPHDIM_KERNEL(run, count_differences);
    const std::size_t stretch = bits.stretch();
    std::mutex adding;
    // The sums are whole numbers, so their order does not matter.
    parallel_chunks(size, batch, run, "counting pairs", [&](loop_chunk share) {
      matrix<double> own(groups * groups, columns + 1);
      std::vector<std::uint32_t> found(stretch);
      for (std::size_t first = 0; first < share.end; first += stretch) {
        for (std::size_t i = std::max(share.begin, first); i < share.end; ++i) {
          const std::size_t width = std::min(stretch, i - first);
          count_differences(bits.job(bits, i, first, width), found.data());
          double* const line = own.row(i % groups * groups).data();
          const double rows = copies[i];
          for (std::size_t j = 0; j < width; ++j)
            line[j % groups * (columns + 1) + found[j]] += rows * copies[first + j];
        }
      }
      for (std::size_t i = share.begin; i < share.end; ++i)
        own(i % groups * (groups + 1), 0) += copies[i] * (copies[i] - 1) / 2;
      const std::scoped_lock lock(adding);
      for (std::size_t e = 0; e < own.values().size(); ++e) pairs_.data()[e] += own.data()[e];
    });
  }

  /// The distances from `low` to `high` that some pair has. `left_out` is a group, or `groups`.
  std::vector<distance_count> counts(double low, double high, std::size_t left_out) const {
    std::vector<distance_count> found;
    for (auto r = static_cast<std::size_t>(low); real(r) <= high; ++r) {
      double pairs = 0;
      for (std::size_t both = 0; both < pairs_.rows(); ++both)
        if (both / groups != left_out && both % groups != left_out) pairs += pairs_(both, r);
      if (pairs > 0) found.push_back({real(r), pairs});
    }
    return found;
  }

 private:
  static_assert(symbol_block % groups == 0, "a stretch must begin with the first group");

  matrix<double> pairs_;  ///< A row for each two groups. Point i is in group i mod `groups`.
};

/// The place of the last distance that no more than `share` of the pairs are within, or 0.
inline std::size_t quantile_place(std::span<const distance_count> counts, double share) {
  double left = 0;
  for (const distance_count& each : counts) left += each.pairs;
  left *= share;
  std::size_t within = 0;
  for (; within < counts.size() && counts[within].pairs <= left; ++within)
    left -= counts[within].pairs;
  return std::max<std::size_t>(within, 1) - 1;
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate bid(const data_source& source, const bid_options& options,
                                       const run_options& run) {
  using namespace detail;
  constexpr std::size_t fewest_points = 2 * pair_histogram::groups;
  constexpr std::size_t fewest_distances = 4;  // two parameters and a total leave one to check by
  require<option_error>(options.low >= 0 && options.low < options.high && options.high <= 1,
                        "bid needs quantiles with 0 <= low < high <= 1");
  require<option_error>(options.max_rows >= fewest_points, "bid needs max_rows of at least ",
                        fewest_points);
  const dataset given =
      begin_estimate(listed::bid, source, fewest_points, run, options.max_rows).independent();
  const auto bits = as_bits(given);
  const std::vector<double> copies = copies_of_points(given);
  const std::size_t columns = given.origin().varying_columns.size();
  const pair_histogram histogram(bits->symbols(), copies, columns, run);

  const auto all = histogram.counts(0, real(columns), pair_histogram::groups);
  const std::size_t first = quantile_place(all, options.low);
  const std::size_t last =
      std::max(quantile_place(all, options.high), first + fewest_distances - 1);
  require(last < all.size(), "bid needs ", fewest_distances,
          " different distances to fit, but there are ", all.size() - first);
  const bit_count fitted = binomial_fit(std::span(all).subspan(first, last - first + 1)).best();
  require(std::isfinite(fitted.misfit) && fitted.at_zero > 0,
          "bid's model does not fit the distances from ", all[first].distance, " to ",
          all[last].distance, "; change low or high");

  // The jackknife: pairs that share a row are not independent, but groups of rows are.
  std::vector<double> others(pair_histogram::groups);
  for (std::size_t group = 0; group < others.size(); ++group) {
    const auto rest = histogram.counts(all[first].distance, all[last].distance, group);
    others[group] = binomial_fit(rest).from(fitted).at_zero;
  }
  const double freedom = real(others.size() - 1);
  const sampled_mean with_error{fitted.at_zero,
                                student_975(freedom) * std::sqrt(freedom) * spread(others)};
  dimension_estimate result{.value = fitted.at_zero,
                            .interval = with_error.interval(),
                            .statistic = fitted.slope,
                            .scale = all[last].distance};
  constexpr double poor_fit = 0.05;
  if (fitted.misfit > poor_fit) {
    result.notes.push_back(
        {"poor-fit",
         "The short distances are not distributed as those of independent bits, as "
         "with clusters or repeated rows. Raise low to leave the shortest out."});
  }
  // The columns bound the bits, but sampling error takes the fit of independent ones past them.
  provenance origin = given.origin();
  if (result.interval && result.interval->low <= real(columns)) origin.varying_columns.clear();
  return finish_with_copies(listed::bid, {bits, std::move(origin)}, copies, std::move(result));
}

}  // namespace graphdim
