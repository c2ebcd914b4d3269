#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/local/shape.hpp>
#include <graphdim/statistics/patch_axes.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// The nearest neighbours can mislead: on a noisy wire they fill a ball. So the default also looks
// at wider neighbourhoods, in thinned copies of the cloud, and only at some points, the *anchors*.
// The *flats* that it finds there are handed on to the points that lie in them.

namespace graphdim::detail {

struct wide_flat {
  std::vector<point_index> members;
  std::vector<double> center;
  matrix<double> axes;  ///< One for each of its dimensions.
  double radius;
  // It holds the points within `reach` of its centre that stray from it by at most `thickness`, and
  // `slope` times their distance from the centre.
  double reach, thickness, slope = 0;
};

/// For each point, the flat that it was found to lie in, if any.
class wide_flats {
 public:
  wide_flats(const dataset& data, point_block points, const run_options& run)
      : data_(data), points_(std::move(points)), run_(run), flat_of_(data.size(), max_rows) {
    constexpr std::size_t sampled = 64;
    constexpr double rounding = 1e-10;  // as a share of the variance, in float coordinates too
    const auto first = first_indices(std::min(sampled, data.size()));
    const std::vector<double> variances = patch_axes(points_, first, 0, run).variances;
    for (const double variance : variances) rank_ += variance > rounding * variances[0] ? 1U : 0U;
  }

  const dataset& data() const { return data_; }
  const point_block& points() const { return points_; }
  /// Of the flat space around the whole cloud, as far as a sample shows it.
  std::size_t rank() const { return rank_; }
  const wide_flat* of(std::size_t point) const {
    return flat_of_[point] < max_rows ? &flats_[flat_of_[point]] : nullptr;
  }

  /// Each of `seekers` looks at its nearest `voters` anchors. If three have a flat of one dimension
  /// that holds it, and that dimension is at most `highest(seeker)`, it takes the nearest such
  /// flat. Returns those that took one.
  std::vector<point_index> hand_on(std::span<const point_index> anchors,
                                   std::vector<std::optional<wide_flat>> found,
                                   std::span<const point_index> seekers, std::size_t voters,
                                   const auto& highest) {
    constexpr int fewest_votes = 3;
    const std::size_t first = flats_.size();
    std::vector<point_index> flat_at(anchors.size(), max_rows);
    for (std::size_t a = 0; a < anchors.size(); ++a) {
      if (!found[a]) continue;
      flat_at[a] = static_cast<point_index>(flats_.size());
      flats_.push_back(std::move(*found[a]));
    }
    if (flats_.size() < first + fewest_votes) return {};

    const neighbor_graph nearest =
        data_.query(seekers, anchors, std::min(voters, anchors.size()), run_);
    parallel_chunks(seekers.size(), 1024, run_, "widening", [&](loop_chunk share) {
      std::vector<double> offset(points_.columns());
      std::vector<point_index> holding;
      const auto dimension_of = [&](point_index flat) { return flats_[flat].axes.rows(); };
      for (std::size_t s = share.begin; s < share.end; ++s) {
        holding.clear();
        for (const point_index a : nearest.neighbors(s))
          if (flat_at[a] < max_rows && holds(flats_[flat_at[a]], seekers[s], offset))
            holding.push_back(flat_at[a]);
        if (holding.empty() || dimension_of(holding[0]) > highest(seekers[s])) continue;
        if (std::ranges::count(holding, dimension_of(holding[0]), dimension_of) >= fewest_votes)
          flat_of_[seekers[s]] = holding[0];
      }
    });
    std::vector<point_index> takers;
    for (const point_index i : seekers)
      if (flat_of_[i] >= first && flat_of_[i] < max_rows) takers.push_back(i);
    return takers;
  }

 private:
  bool holds(const wide_flat& flat, std::size_t point, std::span<double> offset) const {
    points_.visit([&](auto view) { std::ranges::copy(view.row(point), offset.begin()); });
    add_multiple(offset.data(), flat.center.data(), offset.size(), -1.0);
    const double square = dot_product(offset.data(), offset.data(), offset.size());
    double outside = square;
    for (std::size_t axis = 0; axis < flat.axes.rows(); ++axis)
      outside -= std::pow(dot_product(offset.data(), flat.axes.row(axis).data(), offset.size()), 2);
    const double distance = std::sqrt(square);
    return distance <= flat.reach && outside <= std::pow(flat.thickness + flat.slope * distance, 2);
  }

  const dataset& data_;
  point_block points_;
  const run_options& run_;
  std::size_t rank_ = 0;
  std::vector<wide_flat> flats_;
  std::vector<point_index> flat_of_;
};

/// Noise reaches about this many times its root mean square.
inline constexpr double noise_reach = 3.5;

/// Whether neighbours at these distances could fill a flat of that dimension. Two clusters lie on a
/// line too, but leave most of it empty.
inline bool fills_evenly(std::span<const double> distances, std::size_t dimension) {
  constexpr double widest_gap = 0.3;  // as a share of the volume
  double inner = 0;
  for (const double distance : distances) {
    const double volume = std::pow(distance / distances.back(), real(dimension));
    if (volume - std::exchange(inner, volume) > widest_gap) return false;
  }
  return true;
}

inline std::optional<wide_flat> flat_around(const wide_flats& flats, point_index anchor,
                                            near_points near, double drop, const run_options& run) {
  const dataset& data = flats.data();
  const std::size_t k = near.size();
  const double radius = near.distances.back();
  const auto centered =
      centered_products(patch_products(data, anchor, near.points, radius, run), k, run);
  const auto flat = flat_patch(data, anchor, near, centered, skewed_dimension(centered, run),
                               std::min(k / 4, flats.rank() - 1), drop, run);
  if (!flat || !fills_evenly(near.distances, flat->count)) return {};
  std::vector<point_index> members(near.points.begin(), near.points.end());
  patch_axes patch(flats.points(), members, flat->count, run);
  const double thickness = noise_reach * patch.thickness(flat->count);
  return wide_flat{
      std::move(members), std::move(patch.center), std::move(patch.axes), radius, radius,
      thickness};
}

inline local_reading reading_of(const wide_flat& flat) {
  local_reading reading = whole_reading(flat.axes.rows(), flat.members.size());
  reading.radius = flat.radius;
  reading.is_sharp = true;
  return reading;
}

/// One size of neighbourhood: the k nearest among one point in `thinning`.
struct wide_level {
  std::size_t thinning, k;
  /// The drop in the spectrum that makes a flat. The more points a thickness hides, the thinner it
  /// must be to count as noise.
  double drop;
};

/// Each holds twice the points of the last, so that one fits between a wire's noise and the next
/// wire.
inline constexpr std::array<wide_level, 5> wide_levels{
    {{1, 32, sharp_drop}, {1, 64, sharp_drop}, {4, 32, sharp_drop}, {8, 32, 0.06}, {16, 32, 0.04}}};

/// Those of the first `count` points that are seekers, or neighbours of one.
inline std::vector<point_index> anchors_near(std::span<const point_index> seekers,
                                             const neighbor_graph& graph, std::size_t count) {
  std::vector<char> is_near(graph.size());
  for (const point_index i : seekers) {
    is_near[i] = 1;
    for (const point_index j : graph.neighbors(i)) is_near[j] = 1;
  }
  std::vector<point_index> anchors;
  for (point_index i = 0; i < count; ++i)
    if (is_near[i] != 0) anchors.push_back(i);
  return anchors;
}

/// Lowers the readings that noise has raised, which were of `read_k` neighbours. A sharp reading
/// stands, or a narrow wall would become a line.
inline void see_through_noise(wide_flats& flats, const neighbor_graph& graph, std::size_t read_k,
                              std::vector<local_reading>& readings, const run_options& run) {
  constexpr std::size_t voters = 5;
  constexpr std::size_t anchors_in_a_patch = 12;
  const dataset& data = flats.data();
  const auto dimension_at = [&](std::size_t i) {
    return static_cast<std::size_t>(std::lround(readings[i].value));
  };
  for (const wide_level& level : wide_levels) {
    const std::size_t size = data.size() / level.thinning;
    if (size < 4 * level.k) return;  // no patch holds over a quarter of the cloud
    if (level.k * level.thinning <= read_k) continue;
    std::vector<point_index> seekers;
    for (point_index i = 0; i < data.size(); ++i) {
      const bool stands = readings[i].is_sharp && dimension_at(i) < flats.rank();
      if (!stands && dimension_at(i) > 1) seekers.push_back(i);
    }
    const auto anchors = anchors_near(seekers, graph, size * anchors_in_a_patch / level.k);
    const bool is_known = level.thinning == 1;
    const neighbor_graph wide =
        is_known ? graph : data.query(anchors, first_indices(size), level.k + 1, run);
    std::vector<std::optional<wide_flat>> found(anchors.size());
    parallel_for(anchors.size(), 64, run, "widening", [&](std::size_t a) {
      const near_points near = is_known ? near_points::in(wide, anchors[a]).first(level.k)
                                        : near_points::in(wide, a).without_first();
      found[a] = flat_around(flats, anchors[a], near, level.drop, nested(run, run.seed));
    });
    for (const point_index i :
         flats.hand_on(anchors, std::move(found), seekers, voters, dimension_at))
      readings[i] = reading_of(*flats.of(i));
  }
}

}  // namespace graphdim::detail
