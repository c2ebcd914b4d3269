#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/estimators/default/evidence.hpp>
#include <optional>
#include <span>
#include <vector>

// Rows that are the frames of a path. Up close, any path is a curve. One that keeps returning
// explores a larger space, which shows in frames so far apart that the next is seldom the nearest.
// Lags and strides here count the sampled frames, which may be only some of the rows.

namespace graphdim::detail::joint {

class path {
 public:
  /// `times` holds the row number of each of `found`'s points.
  path(const evidence& found, std::span<const point_index> times)
      : found_(found), in_time_(first_indices(found.rows())) {
    std::ranges::sort(in_time_, {}, [&](point_index i) { return times[i]; });
  }

  std::size_t size() const { return in_time_.size(); }

  /// The share of the points whose nearest neighbour is at most `lag` frames away.
  double share_near_in_time(std::size_t lag) const {
    std::vector<double> frame(size());
    for (std::size_t t = 0; t < size(); ++t) frame[in_time_[t]] = real(t);
    std::size_t near = 0;
    for (std::size_t i = 0; i < size(); ++i)
      near += std::abs(frame[i] - frame[found_.graph.neighbors(i)[0]]) <= real(lag) ? 1U : 0U;
    return real(near) / real(size());
  }

  /// The least lag at which frames are typically as far apart as the path will take them soon: at
  /// half the squared distance of unrelated ones.
  std::size_t memory() const {
    std::vector<double> unrelated;
    for (std::size_t i = 1; i < std::min(size(), probes); ++i)
      unrelated.push_back(distance(static_cast<point_index>(i - 1), static_cast<point_index>(i)));
    const double far = ranked(std::move(unrelated), 0.5) / std::sqrt(2.0);
    std::size_t lag = 1;
    while (2 * lag < size() && ranked(steps(lag), 0.5) < far) lag = next_lag(lag);
    return lag;
  }

  /// The median factor by which the distance from a frame grows when `lag` doubles. It is 2 along
  /// a smooth path, 1.4 along a random walk, and 1 among rows that are merely grouped.
  double growth(std::size_t lag) const {
    std::vector<double> factors = steps(2 * lag);
    const std::vector<double> before = steps(lag, 2 * lag);
    for (std::size_t i = 0; i < factors.size(); ++i)
      factors[i] = before[i] > 0 ? factors[i] / before[i] : 1;
    return ranked(std::move(factors), 0.5);
  }

  /// About one point in `stride` frames, in time order. Each step is drawn, or the points of a
  /// periodic path would form a lattice.
  std::vector<point_index> every(std::size_t stride, std::uint64_t seed) const {
    random_source random(seed, stride);
    const std::size_t play = stride / 3;
    std::vector<point_index> chosen;
    // A simulation's first frame is seldom a typical one.
    for (std::size_t t = stride / 2; t < size(); t += stride - play) {
      chosen.push_back(in_time_[t]);
      for (int draw = 0; draw < 2; ++draw) t += random.below(play + 1);  // the extremes are rare
    }
    return chosen;
  }

  static std::size_t next_lag(std::size_t lag) { return lag + 1 + lag / 4; }

 private:
  static constexpr std::size_t probes = 300;

  double distance(point_index a, point_index b) const {
    return distance_between(found_.linear.points, a, b);
  }

  /// The distance covered in `lag` frames, from starts that leave `room` frames after them.
  std::vector<double> steps(std::size_t lag, std::size_t room = 0) const {
    std::vector<double> lengths(probes);
    for (std::size_t i = 0; i < probes; ++i) {
      const std::size_t t = i * (size() - std::max(lag, room)) / probes;
      lengths[i] = distance(in_time_[t], in_time_[t + lag]);
    }
    return lengths;
  }

  const evidence& found_;
  std::vector<point_index> in_time_;
};

/// Whether the rows follow a path that loses its memory many times over. A smooth one must do so
/// more often, since a curve with a few dozen bends is still a curve.
inline bool is_long_path(const path& frames) {
  if (frames.share_near_in_time(std::max<std::size_t>(frames.size() / 200, 2)) < 0.25) return false;
  const std::size_t memory = frames.memory();
  const double growth = frames.growth(std::max<std::size_t>(memory / 4, 1));
  return growth > 1.12 && frames.size() >= (growth > 1.65 ? 100 : 25) * memory;
}

/// The points to keep if the rows follow a path that keeps returning, by rising index.
inline std::optional<std::vector<point_index>> independent_frames(
    const evidence& found, std::span<const point_index> times, const run_options& run) {
  constexpr std::size_t fewest_frames = 40;
  constexpr double most_successive = 0.12;
  // Other passes still look like lines at the least stride, so spare frames go to a longer one.
  constexpr std::size_t enough_frames = 2000;
  const path frames(found, times);
  if (frames.size() < 4 * fewest_frames || !is_long_path(frames)) return {};
  const point_block& points = found.linear.points;
  for (std::size_t stride = 2 + frames.size() / enough_frames;; stride = path::next_lag(stride)) {
    std::vector<point_index> chosen = frames.every(stride, run.seed);
    const neighbor_graph nearest = euclidean_neighbors(points.select(chosen), 1, run);
    std::vector<double> lags;
    lags.reserve(chosen.size());
    for (std::size_t t = 0; t < chosen.size(); ++t)
      lags.push_back(std::abs(real(t) - nearest.neighbors(t)[0]));
    const bool is_last = frames.size() / path::next_lag(stride) < fewest_frames;
    if (ranked(lags, most_successive) <= 1 && !is_last) continue;
    // A coil comes back to its last turn only. A path that explores comes back to any earlier time.
    if (ranked(lags, 0.5) < real(chosen.size()) / 10) return {};
    std::ranges::sort(chosen);
    return chosen;
  }
}

}  // namespace graphdim::detail::joint
