#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <graphdim/estimators/mle.hpp>
#include <graphdim/inputs/delay_embedding.hpp>
#include <optional>
#include <span>
#include <vector>

namespace graphdim {

struct delays_options {
  std::size_t max_delays = 8;
  embedding_options embedding{};
  /// By default `mle`.
  std::function<dimension_estimate(const dataset&, const run_options&)> estimator{};
};

struct delay_step {
  std::size_t delays = 0;
  dimension_estimate estimate{};
};

struct delay_curve {
  embedding_options embedding{};    ///< As used.
  std::vector<delay_step> steps{};  ///< By rising number of delays.
  /// The first step from which more delays add no dimension: the attractor's dimension.
  std::optional<delay_step> plateau{};
  std::vector<note> notes{};
};

namespace detail {

/// Three steps within 8% of each other, with room to spare in the first one's embedding.
inline std::optional<delay_step> find_delay_plateau(std::span<const delay_step> steps) {
  for (std::size_t i = 0; i + 2 < steps.size(); ++i) {
    const auto [low, high] = std::minmax(
        {steps[i].estimate.value, steps[i + 1].estimate.value, steps[i + 2].estimate.value});
    if (high <= 1.08 * low && high + 0.5 <= real(steps[i].delays)) return steps[i];
  }
  return std::nullopt;
}

}  // namespace detail

/// The dimension of a series' delay embedding with 1, 2, ... delays. It levels off at the
/// attractor's dimension, and keeps rising for noise. A step that cannot be estimated, as when a
/// coarse series has few distinct values, is left out with a note; throws `error` if none can.
inline delay_curve dimension_over_delays(std::span<const double> series,
                                         const delays_options& options = {},
                                         const run_options& run = {}) {
  delay_curve curve{options.embedding.chosen_for(series)};
  const std::size_t lag = std::max<std::size_t>(1, *curve.embedding.lag);
  detail::require(options.max_delays >= 1 && options.max_delays - 1 <= series.size() / lag,
                  "max_delays is ", options.max_delays, ", but ", series.size(),
                  " values at a lag of ", lag, " allow 1 to ", series.size() / lag + 1);
  for (std::size_t delays = 1; delays <= options.max_delays; ++delays) {
    try {
      const dataset data = embed_series(series, delays, curve.embedding, run);
      curve.steps.push_back(
          {delays, options.estimator ? options.estimator(data, run) : mle(data, {}, run)});
    } catch (const cancelled&) {
      throw;
    } catch (const error& failure) {
      if (delays == options.max_delays && curve.steps.empty()) throw;
      curve.notes.push_back(
          {"step-failed", detail::text("With ", delays, " delays: ", failure.what(), ".")});
    }
  }
  curve.plateau = detail::find_delay_plateau(curve.steps);
  if (!curve.plateau) {
    curve.notes.push_back({"no-plateau",
                           "The dimension does not level off: the series is noise, or needs more "
                           "delays or more values."});
  }
  return curve;
}

}  // namespace graphdim
