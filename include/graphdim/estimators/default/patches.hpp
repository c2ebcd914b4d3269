#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/statistics/patch_shape.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail::joint {

/// Shares of a patch's variance below this count as none.
inline constexpr double least_share = 1e-8;

/// Values by axis, counted from 1, with one value for all the axes past its end.
struct curve {
  std::vector<double> values{};
  double beyond = 0;

  double operator()(std::size_t axis) const {
    if (values.empty() || axis > values.size()) return beyond;
    return values[std::max<std::size_t>(axis, 1) - 1];
  }
};

/// The typical shape of the patches of one size. Variances are logarithms of shares of the total.
struct scale_shape {
  std::size_t points = 0;  ///< In each patch.
  double radius = 0;
  double log_variance = 0;
  curve level{}, tail{}, residual{};
  curve clearest_gap{};  ///< The gap after the axis, in the patches that show it best.
  curve offset{}, bend{}, shell{};
};

inline constexpr std::size_t scale_count = 6;

inline double log_share(double part, double whole) { return std::log(part / whole + least_share); }

inline double distance_between(const point_block& points, point_index a, point_index b) {
  return points.visit([&](auto view) { return euclidean_distance(view.row(a), view.row(b)); });
}

/// One patch in the form of `scale_shape`.
inline scale_shape in_shares(patch_shape patch) {
  const double total = std::accumulate(patch.variance.begin(), patch.variance.end(), 0.0);
  const double none = std::log(least_share);
  scale_shape shape{.log_variance = std::log(total + std::numeric_limits<double>::min()),
                    .level = {{}, none},
                    .tail = {{}, none},
                    .residual = {{}, none},
                    .offset = {std::move(patch.offset), 1},
                    .bend = {std::move(patch.bend), 0},
                    .shell = {std::move(patch.shell), 1}};
  for (curve* each : {&shape.level, &shape.tail, &shape.clearest_gap})
    each->values.reserve(patch.variance.size());
  double left = total;
  for (const double variance : patch.variance) {
    shape.level.values.push_back(log_share(variance, total));
    shape.tail.values.push_back(log_share(std::max(left -= variance, 0.0), total));
  }
  for (const double residual : patch.residual)
    shape.residual.values.push_back(log_share(residual, total));
  for (std::size_t axis = 1; axis <= patch.variance.size(); ++axis)
    shape.clearest_gap.values.push_back(shape.level(axis) - shape.level(axis + 1));
  return shape;
}

inline scale_shape typical_shape(std::span<const scale_shape> patches) {
  const auto across = [&](const auto& measure) {
    std::vector<double> values(patches.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = measure(patches[i]);
    return values;
  };
  const auto pool = [&](curve scale_shape::* member, const auto& summarize) {
    curve pooled{{}, (patches[0].*member).beyond};
    const auto lengths =
        across([&](const scale_shape& p) { return real((p.*member).values.size()); });
    for (std::size_t axis = 1; real(axis) <= std::ranges::max(lengths); ++axis)
      pooled.values.push_back(
          summarize(across([&](const scale_shape& p) { return (p.*member)(axis); })));
    return pooled;
  };
  // The mean of the middle half: robust like the median, and steadier over few patches.
  const auto middle = [](std::vector<double> values) {
    std::ranges::sort(values);
    return mean(
        std::span(values).subspan(values.size() / 4, values.size() - values.size() / 4 * 2));
  };
  const auto upper = [](std::vector<double> values) { return ranked(std::move(values), 0.85); };
  return {.points = patches[0].points,
          .radius = middle(across([](const scale_shape& p) { return p.radius; })),
          .log_variance = middle(across([](const scale_shape& p) { return p.log_variance; })),
          .level = pool(&scale_shape::level, middle),
          .tail = pool(&scale_shape::tail, middle),
          .residual = pool(&scale_shape::residual, middle),
          .clearest_gap = pool(&scale_shape::clearest_gap, upper),
          .offset = pool(&scale_shape::offset, mean),
          .bend = pool(&scale_shape::bend, mean),
          .shell = pool(&scale_shape::shell, middle)};
}

/// Patches of 6, 14, 32 and 96 neighbours, of 96 in a thinned sample, and of 160 from anywhere.
/// The points are in random order, so the first ones serve as centres and as the thinned sample.
/// `columns` are those of the `linear_view`.
inline std::array<scale_shape, scale_count> measure_scales(const point_block& points,
                                                           std::size_t columns,
                                                           const run_options& run) {
  constexpr std::array<std::size_t, scale_count> sizes{6, 14, 32, 96, 96, 160};
  constexpr std::array<double, scale_count> usual_counts{40, 32, 20, 8, 6, 2};
  constexpr std::size_t thinned_scale = 4, whole_scale = 5, detailed_axes = 48;
  const std::size_t rows = points.rows();

  struct patch {
    std::size_t scale;
    std::vector<point_index> members;
  };
  std::vector<patch> patches;
  const auto first = [&](std::size_t count) {
    return some_rows(points, {0, std::min(count, rows)});
  };
  // Patches with many axes cost more and vary less, so there are fewer of them.
  const auto count_at = [&](std::size_t scale) {
    const double axes = real(std::min(sizes[scale], columns));
    const double effort =
        std::clamp(std::pow(real(std::min<std::size_t>(sizes[scale], 30)) / axes, 1.2), 0.45, 3.0);
    return std::min(rows, static_cast<std::size_t>(std::ceil(usual_counts[scale] * effort)));
  };
  const auto add_patches = [&](std::size_t scale, const neighbor_graph& lists) {
    for (std::size_t center = 0; center < std::min(count_at(scale), lists.size()); ++center) {
      const auto members = lists.neighbors(center).first(std::min(sizes[scale], lists.k()));
      patches.push_back({scale, {members.begin(), members.end()}});
    }
  };
  const std::size_t widest = std::min(sizes[thinned_scale], rows);
  const neighbor_graph near =
      euclidean_neighbors(first(rows), first(std::max(count_at(0), count_at(1))), widest, run);
  for (std::size_t scale = 0; scale < thinned_scale; ++scale) add_patches(scale, near);
  const auto thinned = static_cast<std::size_t>(std::sqrt(real(widest * rows)));
  add_patches(thinned_scale,
              euclidean_neighbors(first(thinned), first(count_at(thinned_scale)), widest, run));
  const std::size_t whole = std::min(sizes[whole_scale], rows);
  for (std::size_t i = 0; i < count_at(whole_scale) && i * whole < rows; ++i) {
    patches.push_back({whole_scale, first_indices(whole)});
    for (point_index& member : patches.back().members)
      member = static_cast<point_index>((member + i * whole) % rows);
  }

  std::vector<scale_shape> shapes(patches.size());
  parallel_for(patches.size(), 2, run, "local shapes", [&](std::size_t i) {
    const auto& members = patches[i].members;
    shapes[i] = in_shares(measure_patch(points.select(members), detailed_axes, nested(run, 0)));
    shapes[i].points = members.size();
    shapes[i].radius = distance_between(points, members.front(), members.back());
  });
  std::array<scale_shape, scale_count> typical;
  for (std::size_t scale = 0; scale < scale_count; ++scale) {
    const auto same = std::ranges::equal_range(patches, scale, {}, &patch::scale);
    typical[scale] = typical_shape({shapes.data() + (same.begin() - patches.begin()), same.size()});
  }
  return typical;
}

}  // namespace graphdim::detail::joint
