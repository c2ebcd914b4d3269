#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/wording.hpp>
#include <graphdim/estimators/delays.hpp>
#include <graphdim/estimators/mle.hpp>
#include <optional>
#include <span>

namespace graphdim {

GRAPHDIM_INLINE std::optional<delay_step> find_plateau(std::span<const delay_step> steps) {
  for (std::size_t i = 0; i + 2 < steps.size(); ++i) {
    const auto [low, high] = std::minmax(
        {steps[i].estimate.value, steps[i + 1].estimate.value, steps[i + 2].estimate.value});
    if (high <= 1.08 * low && high + 0.5 <= detail::real(steps[i].delays)) return steps[i];
  }
  return std::nullopt;
}

GRAPHDIM_INLINE note delay_verdict(std::span<const delay_step> steps) {
  const std::optional<delay_step> plateau = find_plateau(steps);
  if (!plateau) {
    return {"no-plateau",
            "The dimension does not level off as delays are added: the series is "
            "noise, or needs more delays or more values."};
  }

  return {"delay-plateau",
          wording::text("The dimension levels off at ", wording::fixed(plateau->estimate.value, 2),
                        " from ", wording::counted(plateau->delays, "delay"), " on.")};
}

GRAPHDIM_INLINE delay_curve dimension_over_delays(std::span<const double> series,
                                                  const delays_options& options,
                                                  const run_options& run) {
  delay_curve curve{options.embedding.chosen_for(series)};
  const std::size_t lag = std::max<std::size_t>(1, *curve.embedding.lag);
  detail::require<option_error>(options.max_delays >= 1, "max_delays is 0; it takes 1 or more");
  detail::require(options.max_delays - 1 <= series.size() / lag, "max_delays is ",
                  options.max_delays, ", but ", series.size(), " values at a lag of ", lag,
                  " allow 1 to ", series.size() / lag + 1);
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
  curve.plateau = find_plateau(curve.steps);
  if (!curve.plateau) curve.notes.push_back(delay_verdict(curve.steps));
  return curve;
}

}  // namespace graphdim
