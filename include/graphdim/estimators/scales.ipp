#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/gride.hpp>
#include <graphdim/estimators/scales.hpp>
#include <graphdim/estimators/scales/plateau.hpp>
#include <graphdim/estimators/twonn.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// TwoNN's fit to the ratios of disjoint samples of `size` points, taken together. Empty if a time
/// window leaves such samples without neighbours.
inline std::optional<dimension_estimate> thinned_twonn(const dataset& data, std::size_t size,
                                                       const run_options& run) {
  constexpr std::size_t enough_ratios = 1U << 16U;
  const std::size_t samples = std::min(data.size(), std::max(size, enough_ratios)) / size;
  std::vector<double> ratios(samples * size);
  std::vector<double> radii(ratios.size());
  const auto measure = [&](std::size_t sample, const run_options& search) {
    std::vector<point_index> points = first_indices(size);
    for (point_index& point : points) point += static_cast<point_index>(sample * size);
    const dataset part = size == data.size() ? data : data.subset(points, run);
    if (part.max_neighbors() < 2) return;
    const neighbor_graph graph = part.neighbors(2, search);
    for (std::size_t i = 0; i < size; ++i) {
      const auto r = graph.distances(i);
      ratios[points[i]] = std::log(r[1] / r[0]);
      radii[points[i]] = (r[0] + r[1]) / 2;
    }
  };
  if (samples < thread_count(run)) {
    for (std::size_t sample = 0; sample < samples; ++sample) measure(sample, run);
  } else {
    parallel_for(samples, 1 + 256 / size, run, "thinning",
                 [&](std::size_t sample) { measure(sample, nested(run, run.seed)); });
  }
  if (std::ranges::count(radii, 0.0) > 0) return std::nullopt;
  dimension_estimate result = twonn_from_ratios(std::move(ratios), {});
  result.scale = mean(radii);
  return result;
}

}  // namespace detail

GRAPHDIM_INLINE scale_curve dimension_over_scale(const data_source& source,
                                                 const scale_options& options,
                                                 const run_options& run) {
  detail::require<option_error>(options.max_rank >= 2, "scales needs a max_rank of at least 2");
  detail::require<option_error>(options.min_points >= 4, "scales needs a min_points of at least 4");
  const bool by_rank = options.by == scale_ladder::rank;
  // The curve itself shows whether the spacing changes with the scale.
  constexpr detail::assumptions assumes{.dense_sample = true};
  const auto method =
      by_rank ? detail::method_info{"scales", detail::needs::nothing_more, assumes}
              : detail::method_info{"scales by thinning", detail::needs::any_distance, assumes};
  const auto hoods =
      detail::find_neighborhoods(method, source, {by_rank ? options.max_rank : 2, 2}, run);
  const std::size_t n = hoods.data.size();
  detail::require(by_rank || n >= options.min_points, "scales by thinning needs at least ",
                  options.min_points, " distinct points, but there are ", n);

  scale_curve curve;
  std::size_t undefined = 0;
  const auto add = [&](const dimension_estimate& found, std::size_t rank, std::size_t size) {
    if (found.value < 1e4 && found.interval) {  // ties make it infinite, or huge by rounding
      const double radius = *found.scale * hoods.data.origin().unit;
      curve.scales.push_back({radius, found.value, *found.interval, rank, size});
    } else {
      ++undefined;
    }
  };
  for (std::size_t rank = 2; by_rank && rank <= hoods.k(); rank *= 2) {
    report_progress(run, "scales",
                    std::log2(detail::real(rank)) / std::log2(detail::real(hoods.k())));
    add(detail::gride_at(hoods, rank / 2, rank), rank, n);
  }
  for (std::size_t size = n; !by_rank && size >= options.min_points; size /= 2) {
    const auto found = detail::thinned_twonn(hoods.data, size, run);
    if (!found) break;
    add(*found, 2, size);
  }
  detail::require(!curve.scales.empty(),
                  "the dimension is undefined at every scale: too many distances tie");

  curve.plateau = detail::find_plateau(curve.scales);
  dimension_estimate summary{.value = curve.plateau ? curve.plateau->value : 0};
  if (undefined > 0) {
    summary.notes.push_back(
        {"tied-distances",
         detail::text("Left out ", undefined, " of the scales, where distances tie.")});
  }
  if (!curve.plateau) {
    summary.notes.push_back(
        {"no-plateau", "The curve has no plateau: no one dimension holds over three scales."});
  }
  detail::record_use(detail::finish_estimate(method, hoods, std::move(summary)), curve);
  return curve;
}

}  // namespace graphdim
