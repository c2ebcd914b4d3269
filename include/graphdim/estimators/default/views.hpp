#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/estimators/default/column_noise.hpp>
#include <graphdim/estimators/default/reader.hpp>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

// Dimension survives any smooth invertible map, so the coordinates are ours to choose. A view is
// one choice, measured and read. A ladder is the views of more and more leading components: the
// late ones hold most of the noise and the fastest curvature.

namespace graphdim::detail::joint {

/// Where a view stands in a ladder. All zeros for the points as given.
struct rung {
  std::size_t components = 0;
  bool evened = false;         ///< Whether the columns' noise was made even first.
  double share_cut = 0;        ///< Of the variance.
  double last_over_tail = 0;   ///< The log variance of its last component over a typical late one.
  double noise_spread = 0;     ///< How much the log size of the late components varies by row,
  double noise_predicted = 0;  ///< and the share of that which the early components predict.
  double rise = 0;             ///< The log of its value over that of the rung below.
};

struct view {
  evidence found;
  features described;
  reading read;
  dimension_estimate summary;
  rung place{};
};

inline view make_view(evidence found, const run_options& run) {
  features described = describe(found);
  reading result = read(described, run);
  dimension_estimate summary = summarize(result.posterior);
  return {std::move(found), std::move(described), std::move(result), std::move(summary)};
}

/// Whether other views could add nothing: the reader is sure, and its answer is not one that noise
/// gives. Noise passes for dimension by filling most of the axes, and some of those thinly.
inline bool is_plain(const view& given) {
  const auto best = std::ranges::max(given.read.posterior, {}, &dimension_probability::probability);
  if (best.probability < 0.985 || given.read.novelty > 1) return false;
  const std::vector<double>& variances = given.found.linear.variances;
  const auto d = static_cast<std::size_t>(best.dimension);
  return d <= 2 || 3 * d <= variances.size() ||
         variances[std::min(d, variances.size()) - 1] >= 0.2 * variances[0];
}

/// What a ladder is cut from.
struct ladder_base {
  leading_components components;
  std::vector<double> squared_lengths;  ///< Of the centred rows.
  std::size_t all_axes;                 ///< The rows or the columns, whichever are fewer.
};

inline constexpr std::array<std::size_t, 6> ladder{5, 10, 20, 40, 80, 160};

inline ladder_base base_of(const matrix<double>& centered, const run_options& run) {
  std::vector<double> squares(centered.rows());
  for (std::size_t i = 0; i < squares.size(); ++i)
    squares[i] = dot_product(centered.row(i).data(), centered.row(i).data(), centered.columns());
  return {find_leading_components(centered, ladder.back(), run), std::move(squares),
          std::min(centered.rows(), centered.columns())};
}

/// For the first `rows` of the points that have these axes.
inline ladder_base base_of(const principal_components& axes, std::size_t rows,
                           const run_options& run) {
  // Rows that the axes were not fitted to would score lower on the late ones than the rest.
  if (axes.fitted_rows() < rows)
    return base_of(centered_rows(some_rows(axes.points(), {0, rows})), run);
  std::vector<double> variances = axes.variances();
  const double total = std::accumulate(variances.begin(), variances.end(), 0.0);
  variances.resize(std::min(variances.size(), ladder.back()));
  matrix<double> scores = axes.project(variances.size(), rows, run);
  return {{std::move(variances), {}, std::move(scores), total},
          axes.squared_lengths(rows, run),
          std::min(axes.fitted_rows(), axes.points().columns())};
}

/// How the noise differs by row. Where an early component predicts it, that component may be no
/// more than the strength of the measurement, as sequencing depth is.
inline void measure_row_noise(const ladder_base& base, rung& place) {
  const leading_components& components = base.components;
  const std::size_t head = std::min<std::size_t>(20, components.count() / 2);
  std::vector<double> sizes = squares_past(head, base.squared_lengths, components.scores);
  for (double& size : sizes)
    size = std::log(std::max(size / components.total_variance, least_share));
  place.noise_spread = spread(sizes);
  const double center = mean(sizes);
  for (std::size_t axis = 0; axis < head; ++axis) {
    double covariance = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i)
      covariance += (sizes[i] - center) * components.scores(i, axis) / real(sizes.size());
    place.noise_predicted += covariance * covariance / components.variances[axis] /
                             (std::pow(place.noise_spread, 2) + least_share);
  }
}

/// Climbs until the answer fills a small part of the components kept.
inline void add_ladder(const ladder_base& base, bool evened, const run_options& run,
                       std::vector<view>& views) {
  constexpr double ample = 4.5;  // components for each dimension
  const leading_components& components = base.components;
  const std::size_t head = components.count() / 2;
  const double tail = components.variance_past(head) / real(base.all_axes - head);
  // The fourth root takes the widest axes half-way to equal width, so that a few cannot drown the
  // rest. Axes near the tail keep their proportions, so that noise stays thin.
  std::vector<double> units;
  units.reserve(components.count());
  for (const double variance : components.variances)
    units.push_back(std::pow((variance + 10 * tail) / components.variances[0], 0.25));
  const matrix<double> balanced = in_units(components.scores, units);

  rung place{.evened = evened};
  measure_row_noise(base, place);
  for (const std::size_t wanted : ladder) {
    const std::size_t kept = 5 * wanted > 4 * components.count() ? components.count() : wanted;
    matrix<double> leading(balanced.rows(), kept);
    for (std::size_t i = 0; i < leading.rows(); ++i)
      std::copy_n(balanced.row(i).data(), kept, leading.row(i).data());
    view next = make_view(gather_evidence(point_block(std::move(leading)), run), run);
    const double value = next.summary.value;
    if (place.components > 0) place.rise = std::log(value / views.back().summary.value);
    place.components = kept;
    place.share_cut = components.variance_past(kept) / components.total_variance;
    place.last_over_tail = -log_share(tail, components.variances[kept - 1]);
    next.place = place;
    views.push_back(std::move(next));
    if (kept == components.count() || (kept > ladder[0] && ample * value <= real(kept))) break;
  }
}

/// The view of the points as given, and after it any others that may tell more. Only with
/// `may_use_columns` does anything depend on the axes in which the points were given.
inline std::vector<view> gather_views(evidence as_given, bool may_use_columns,
                                      const run_options& run) {
  constexpr std::size_t most_rows = 3000;
  const std::size_t rows = std::min(as_given.rows(), most_rows);
  const std::shared_ptr<const principal_components> axes = as_given.linear.axes;
  std::vector<view> views;
  views.push_back(make_view(std::move(as_given), run));
  if (is_plain(views[0]) || rows < 2 * min_points) return views;

  add_ladder(base_of(*axes, rows, run), false, run, views);
  if (!may_use_columns) return views;
  if (const auto even = with_even_noise(some_rows(axes->points(), {0, rows}), run))
    add_ladder(base_of(*even, run), true, run, views);
  return views;
}

/// What the arbiter knows of a view: what the reader saw, what it said, and the view's rung.
inline features describe_for_arbiter(const view& seen) {
  features input = seen.described;
  const rung& place = seen.place;
  const double value = seen.summary.value;
  const double axes = real(seen.found.linear.bound);
  input.sample.add(
      place.components > 0, place.evened, std::log(axes), std::log(place.share_cut + 1e-4),
      std::asinh(place.last_over_tail), std::log(place.noise_spread + 0.05), place.noise_predicted,
      place.rise, std::log(value), std::log(seen.summary.interval->low / value),
      std::log(seen.summary.interval->high / value), std::log(seen.read.novelty + 0.01));
  double below = 0;
  for (std::size_t i = 0; i < input.dimensions.size(); ++i) {
    const double d = real(input.dimensions[i]);
    const double probability = seen.read.posterior[i].probability;
    input.candidates[i].add(std::asinh(std::log(probability + 1e-9)),
                            std::log(probability * d + 1e-3), probability, below,
                            std::asinh(4 * std::log(d / value)), std::log(d / axes));
    below += probability;
  }
  return input;
}

}  // namespace graphdim::detail::joint
