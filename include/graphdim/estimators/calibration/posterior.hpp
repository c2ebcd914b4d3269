#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/calibration/calibration.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/result.hpp>
#include <limits>
#include <span>
#include <vector>

// From a measured statistic to a dimension: eq. 11 and 12 of Brito, Quiroz and Yukich (2013).

namespace graphdim::detail {

/// The mean of a statistic over disjoint samples of equal size.
struct observation {
  double value = 0;
  std::size_t points = 0;  ///< In each sample.
  std::size_t samples = 1;
};

/// What one dimension predicts for the observation.
struct hypothesis {
  int dimension = 0;
  double mean = 0;
  double deviation = 0;
  double prior = 1;

  /// In standard deviations.
  double excess(double value) const { return (value - mean) / deviation; }
};

/// An observation this many standard deviations from a prediction does not fit it.
inline constexpr double misfit = 4;

/// `priors[d - 1]` weighs dimension d; with none, all weigh the same.
inline std::vector<hypothesis> hypotheses_for(const observation& seen, const calibration& table,
                                              std::span<const double> priors) {
  for (const double prior : priors)
    require<option_error>(prior >= 0 && std::isfinite(prior), "a prior is ", prior,
                          "; give weights from 0 up");
  // Mn has no variance on a line, and no statistic can be finer than one count.
  const double resolution = 1 / real(seen.points);
  const double shrinkage = std::sqrt(real(table.points) / real(seen.points * seen.samples));
  std::vector<hypothesis> hypotheses;
  for (const auto& [dimension, mean, deviation, mean_error] : table.candidates) {
    const auto slot = static_cast<std::size_t>(dimension - 1);
    const double prior = slot < priors.size() ? priors[slot] : priors.empty() ? 1 : 0;
    const double spread = std::max(resolution, std::hypot(deviation * shrinkage, mean_error));
    hypotheses.push_back({dimension, mean, spread, prior});
  }
  return hypotheses;
}

/// Continues the calibration's trend to a value that lies above or below all of it: upwards that of
/// its last quarter, where candidates are close together, and downwards that of its first step.
inline dimension_estimate extrapolate(double value, std::span<const hypothesis> all, bool above) {
  const std::size_t back = std::max<std::size_t>(1, all.size() / 4);
  const hypothesis& end = above ? all.back() : all.front();
  const hypothesis& inner = above ? all[all.size() - 1 - back] : all[1];
  const std::string finding = text("The statistic, ", value, ", is ", above ? "above" : "below",
                                   " the calibrated range, which covers dimensions ",
                                   all.front().dimension, " to ", all.back().dimension, ".");
  const double steps = (value - end.mean) / (end.mean - inner.mean);
  require(steps > 0 && std::isfinite(steps), finding, " Try the default method.");
  // Downwards it goes by ratios, to stay positive.
  const double last = end.dimension;
  const double dimension = above ? last + steps * (last - inner.dimension)
                                 : last * std::pow(last / inner.dimension, steps);
  const char* cause = above ? "The dimension is higher, or a few points are the neighbours of many."
                            : "The dimension is lower, or the points are more evenly spaced than a "
                              "random sample.";
  return {.value = dimension,
          .notes{{"beyond-calibration",
                  text(finding, " ", cause, " The value is only an extrapolation.")}}};
}

/// Eq. 11, in logarithms because the densities underflow.
inline std::vector<dimension_probability> posterior_of(double value,
                                                       std::span<const hypothesis> allowed) {
  std::vector<dimension_probability> posterior;
  double largest = -std::numeric_limits<double>::infinity();
  for (const hypothesis& h : allowed) {
    const double z = h.excess(value);
    posterior.push_back({h.dimension, std::log(h.prior) - std::log(h.deviation) - z * z / 2});
    largest = std::max(largest, posterior.back().probability);
  }
  double total = 0;
  for (auto& entry : posterior) total += entry.probability = std::exp(entry.probability - largest);
  for (auto& entry : posterior) entry.probability /= total;
  return posterior;
}

/// Eq. 12, with the mode and an interval. The interval holds the central 95% and every candidate
/// that a likelihood-ratio test keeps: tails alone would cut the ends off a flat posterior.
inline dimension_estimate summarize_posterior(std::vector<dimension_probability> posterior) {
  const auto best = *std::ranges::max_element(posterior, {}, &dimension_probability::probability);
  const double plausible = best.probability * std::exp(-normal_975 * normal_975 / 2);
  double value = 0;
  for (const auto& [dimension, probability] : posterior) value += dimension * probability;
  dimension_interval interval{value, value};
  double below = 0;
  for (const auto& [dimension, probability] : posterior) {
    if (probability >= plausible || (below + probability > 0.025 && below < 0.975)) {
      interval.low = std::min<double>(interval.low, dimension);
      interval.high = std::max<double>(interval.high, dimension);
    }
    below += probability;
  }
  return {.value = value,
          .interval = interval,
          .posterior = std::move(posterior),
          .mode = best.dimension};
}

/// The posterior is sure even when no candidate fits. Says so, and widens the interval to the
/// candidates on both sides.
inline void admit_misfit(double value, std::span<const hypothesis> allowed,
                         dimension_estimate& result) {
  const auto fits = [&](const hypothesis& h) { return std::abs(h.excess(value)) <= misfit; };
  if (std::ranges::any_of(allowed, fits)) return;
  for (std::size_t i = 1; i < allowed.size(); ++i) {
    if ((allowed[i - 1].mean < value) == (allowed[i].mean < value)) continue;
    result.interval->low = std::min<double>(result.interval->low, allowed[i - 1].dimension);
    result.interval->high = std::max<double>(result.interval->high, allowed[i].dimension);
  }
  result.notes.push_back(
      {"poor-fit",
       text("The statistic fits none of the dimensions from ", allowed.front().dimension, " to ",
            allowed.back().dimension, ": these points are not like the calibration's samples.")});
}

/// Dimensions above `cap` are impossible.
inline dimension_estimate decide(double value, std::span<const hypothesis> all, std::size_t cap) {
  for (const double side : {1, -1}) {
    const auto exceeded = [&](const hypothesis& h) { return side * h.excess(value) > misfit; };
    if (std::ranges::all_of(all, exceeded)) return extrapolate(value, all, side > 0);
  }
  std::vector<hypothesis> allowed;
  for (const hypothesis& h : all)
    if (h.prior > 0 && static_cast<std::size_t>(h.dimension) <= cap) allowed.push_back(h);
  require(!allowed.empty(), "no candidate dimension has a prior above 0 and is at most the number ",
          "of varying columns");

  dimension_estimate result = summarize_posterior(posterior_of(value, allowed));
  admit_misfit(value, allowed, result);
  const int lowest = all.front().dimension;
  const int highest = all.back().dimension;
  const bool at_top = result.interval->high >= highest && static_cast<std::size_t>(highest) < cap;
  if (at_top || (result.interval->low <= lowest && lowest > 1)) {
    result.notes.push_back(
        {"calibration-edge", text("The interval reaches ", at_top ? highest : lowest,
                                  ", where the calibration ends: ", "the dimension may be ",
                                  at_top ? "higher." : "lower.")});
  }
  return result;
}

}  // namespace graphdim::detail
