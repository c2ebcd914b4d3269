#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/plateau.hpp>
#include <graphdim/estimators/gride.hpp>
#include <graphdim/estimators/scale_curve.hpp>
#include <graphdim/estimators/twonn.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace graphdim {

/// How the scale grows: Gride at doubling neighbour ranks, or TwoNN on halving samples.
enum class scale_ladder { rank, thinning };

constexpr std::array<std::string_view, 2> option_names(scale_ladder /*value*/) {
  return {"rank", "thinning"};
}

struct scale_options {
  scale_ladder by = scale_ladder::rank;
  std::size_t max_rank = 64;    ///< By rank: the farthest neighbour, if there are so many.
  std::size_t min_points = 11;  ///< By thinning: the smallest sample.

  static constexpr detail::method_info method{"scales"};
  void for_each_option(auto visit) {
    visit("by", by);
    visit("max_rank", max_rank);
    visit("min_points", min_points);
  }
  std::size_t neighbors() const {
    return detail::neighbors_to_search(by == scale_ladder::rank ? max_rank : 2);
  }
};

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
    const dataset part = size == data.size() ? data : data.subset(points);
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

/// The dimension at a series of scales. Noise raises the small ones and curvature the large ones;
/// a plateau between them is the dimension of the manifold.
inline scale_curve dimension_over_scale(const data_source& source,
                                        const scale_options& options = {},
                                        const run_options& run = {}) {
  detail::require(options.max_rank >= 2, "scales needs a max_rank of at least 2");
  detail::require(options.min_points >= 4, "scales needs a min_points of at least 4");
  const bool by_rank = options.by == scale_ladder::rank;
  const auto hoods =
      by_rank ? detail::find_neighborhoods(options.method, source, {options.max_rank, 2}, run)
              : detail::find_neighborhoods({"scales by thinning", {.any_distance = true}}, source,
                                           {2}, run);
  const std::size_t n = hoods.data.size();
  detail::require(by_rank || n >= options.min_points, "scales by thinning needs at least ",
                  options.min_points, " distinct points, but there are ", n);

  scale_curve curve;
  std::size_t undefined = 0;
  const auto add = [&](const dimension_estimate& found, std::size_t rank, std::size_t size) {
    if (found.value < 1e4 && found.interval) {
      const double radius = *found.scale * hoods.data.origin().unit;
      curve.scales.push_back({radius, found.value, *found.interval, rank, size});
    } else {
      ++undefined;
    }
  };
  for (std::size_t rank = 2; by_rank && rank <= hoods.k(); rank *= 2) {
    detail::report(run, "scales",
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
  detail::record_use(detail::finish_from_angles(options.method, hoods, std::move(summary)), curve);
  return curve;
}

}  // namespace graphdim
