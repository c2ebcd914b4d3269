#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/local/wide_flats.hpp>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// A scanner draws a surface as lines, far denser along than across, and near each point those read
// as a line. A wire reads so too. What sets the surface apart is that many such lines run side by
// side in one plane, and that they are not the turns of one curve.

namespace graphdim::detail {

/// For each of `on_lines`, a number that it shares with those on the same unbroken curve.
inline std::vector<point_index> curves_of(std::span<const point_index> on_lines,
                                          const neighbor_graph& graph) {
  constexpr std::size_t links = 8;  // enough to bridge the gaps of a random sample
  std::vector<point_index> leader(graph.size(), max_rows);
  for (const point_index i : on_lines) leader[i] = i;
  const auto find = [&](point_index i) {
    while (leader[i] != i) i = leader[i] = leader[leader[i]];
    return i;
  };
  for (const point_index i : on_lines)
    for (const point_index j : graph.neighbors(i).first(links))
      if (leader[j] < max_rows) leader[find(j)] = find(i);
  std::vector<point_index> curves(on_lines.begin(), on_lines.end());
  for (point_index& i : curves) i = find(i);
  return curves;
}

/// The first `count` of the points that read as a line, each with its direction.
class line_elements {
 public:
  line_elements(const wide_flats& flats, const neighbor_graph& graph,
                std::span<const point_index> points, std::size_t count, const run_options& run)
      : points_(points.first(count)),
        curves_(curves_of(points, graph)),
        directions_(count, flats.points().columns()),
        widths_(count) {
    parallel_for(count, 256, run, "widening", [&](std::size_t e) {
      // The longest stretch that the next line does not disturb is the thinnest for its length.
      double least_ratio = HUGE_VAL;
      const auto consider = [&](std::span<const point_index> members) {
        const patch_axes patch(flats.points(), members, 1, nested(run, run.seed));
        const double ratio = patch.thickness(1) / patch.thickness(0);
        if (!(ratio < least_ratio)) return;
        least_ratio = ratio;
        std::ranges::copy(patch.axes.row(0), directions_.row(e).begin());
        widths_[e] = noise_reach * patch.thickness(1);
      };
      if (const wide_flat* flat = flats.of(points[e])) consider(flat->members);
      for (std::size_t k = graph.k(); k >= 8; k /= 2) consider(graph.neighbors(points[e]).first(k));
    });
  }

  std::span<const point_index> points() const { return points_; }
  std::span<const double> direction(std::size_t e) const { return directions_.row(e); }
  point_index curve(std::size_t e) const { return curves_[e]; }
  /// How far its own points stray from it.
  double width(std::size_t e) const { return widths_[e]; }

 private:
  std::span<const point_index> points_;
  std::vector<point_index> curves_;
  matrix<double> directions_;
  std::vector<double> widths_;
};

/// Seeks the plane through one element that holds many of the elements around it.
class sheet_finder {
 public:
  /// `near` names elements.
  sheet_finder(const point_block& points, const line_elements& lines, std::size_t element,
               near_points near)
      : lines_(lines),
        element_(element),
        near_(near),
        center_(points.columns()),
        offsets_(near.size(), points.columns()),
        plane_(2, points.columns()) {
    points.visit([&](auto view) {
      std::ranges::copy(view.row(lines.points()[element]), center_.begin());
      for (std::size_t j = 0; j < near.size(); ++j)
        for (std::size_t c = 0; c < center_.size(); ++c)
          offsets_(j, c) = view(lines.points()[near.points[j]], c) - center_[c];
    });
    for (std::size_t j = 0; j < near.size(); ++j) {
      const double along = dot(offsets_.row(j), lines.direction(element));
      const double across =
          std::sqrt(std::max(0.0, std::pow(near.distances[j], 2) - along * along));
      if (across > lines.width(element) + near.distances[j] / 2) beside_.push_back(j);
    }
  }

  std::optional<wide_flat> find() {
    constexpr std::size_t fewest_lines = 6;  // fewer may be a bundle of wires
    constexpr std::size_t trials = 8;
    constexpr double least_share = 0.4;  // of the elements beside this one
    constexpr double gaps_of_reach = 6;  // the rings of a spinning scanner spread fast
    if (beside_.size() < 3 * fewest_lines) return {};
    std::pair<std::size_t, std::size_t> best{};
    for (std::size_t trial = 0; trial < trials; ++trial) {
      const std::size_t through = beside_[trial * beside_.size() / trials];
      lay_through(through);
      best = std::max(best, {held(2 * slope).size(), through});
    }
    if (real(best.first) < least_share * real(beside_.size())) return {};
    lay_through(best.second);
    refit(held(2 * slope));
    refit(held(slope));
    const std::vector<std::size_t> inside = held(slope);
    const std::vector<double> gaps = gaps_between_lines(inside);
    if (real(inside.size()) < least_share * real(beside_.size()) || gaps.size() + 1 < fewest_lines)
      return {};

    std::vector<point_index> members{lines_.points()[element_]};
    members.reserve(inside.size() + 1);
    for (const std::size_t j : inside) members.push_back(lines_.points()[near_.points[j]]);
    return wide_flat{std::move(members),
                     center_,
                     plane_,
                     near_.distances.back(),
                     gaps_of_reach * ranked(gaps, 0.75),
                     lines_.width(element_),
                     slope};
  }

 private:
  /// How far uneven ground leaves a plane, for its distance.
  static constexpr double slope = 0.07;

  static double dot(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  void lay_through(std::size_t j) {
    std::ranges::copy(lines_.direction(element_), plane_.row(0).begin());
    std::ranges::copy(offsets_.row(j), plane_.row(1).begin());
    orthonormalize(plane_);
  }

  /// Those beside the line that lie in the plane.
  std::vector<std::size_t> held(double tolerance) const {
    std::vector<std::size_t> inside;
    inside.reserve(beside_.size());
    for (const std::size_t j : beside_) {
      const double distance = near_.distances[j];
      const double outside = distance * distance -
                             std::pow(dot(offsets_.row(j), plane_.row(0)), 2) -
                             std::pow(dot(offsets_.row(j), plane_.row(1)), 2);
      if (outside <= std::pow(lines_.width(element_) + tolerance * distance, 2))
        inside.push_back(j);
    }
    return inside;
  }

  /// One step of subspace iteration on the directions to these points. The first axis is then
  /// turned back to the line's direction, within the new plane.
  void refit(std::span<const std::size_t> inside) {
    const std::size_t columns = center_.size();
    matrix<double> next(2, columns);
    for (const std::size_t j : inside)
      for (std::size_t axis = 0; axis < 2; ++axis)
        add_multiple(&next(axis, 0), offsets_.row(j).data(), columns,
                     dot(offsets_.row(j), plane_.row(axis)) / std::pow(near_.distances[j], 2));
    orthonormalize(next);
    const double first = dot(next.row(0), lines_.direction(element_));
    const double second = dot(next.row(1), lines_.direction(element_));
    for (std::size_t c = 0; c < columns; ++c) {
      plane_(0, c) = first * next(0, c) + second * next(1, c);
      plane_(1, c) = first * next(1, c) - second * next(0, c);
    }
    orthonormalize(plane_);
  }

  /// Between the lines that a narrow band across this one meets at a right angle. Empty if those
  /// belong to a few curves, as in a spiral.
  std::vector<double> gaps_between_lines(std::span<const std::size_t> inside) const {
    constexpr std::size_t fewest_curves = 4;
    constexpr double half_band = 0.25;  // of the radius
    constexpr double least_gap = 0.03;  // likewise
    constexpr double parallel = 0.9;    // a cosine
    const double radius = near_.distances.back();
    std::vector<double> places{0};
    std::vector<point_index> curves{lines_.curve(element_)};
    for (const std::size_t j : inside) {
      if (std::abs(dot(offsets_.row(j), plane_.row(0))) < half_band * radius &&
          std::abs(dot(lines_.direction(near_.points[j]), plane_.row(0))) > parallel) {
        places.push_back(dot(offsets_.row(j), plane_.row(1)));
        const point_index curve = lines_.curve(near_.points[j]);
        if (std::find(curves.begin(), curves.end(), curve) == curves.end()) curves.push_back(curve);
      }
    }
    if (curves.size() < fewest_curves) return {};
    std::ranges::sort(places);
    std::vector<double> gaps;
    for (std::size_t i = 1; i < places.size(); ++i) {
      const double gap = places[i] - places[i - 1];
      if (gap > std::max(lines_.width(element_), least_gap * radius)) gaps.push_back(gap);
    }
    return gaps;
  }

  const line_elements& lines_;
  std::size_t element_;
  near_points near_;
  std::vector<double> center_;
  matrix<double> offsets_;
  matrix<double> plane_;
  std::vector<std::size_t> beside_;  ///< The places in `near_` that are off this element's line.
};

/// Raises the points of scan lines to 2, and returns how many they are.
inline std::size_t join_scan_lines(wide_flats& flats, const neighbor_graph& graph,
                                   std::vector<local_reading>& readings, const run_options& run) {
  constexpr std::size_t k = 128;
  constexpr std::size_t voters = 32;  // the nearest may all be on a wall that stands on the ground
  constexpr std::size_t coarsest = 64;  // one element in so many
  std::vector<point_index> seekers;
  for (point_index i = 0; i < readings.size(); ++i)
    if (readings[i].value < 1.5) seekers.push_back(i);
  if (seekers.size() < 2 * k || flats.rank() < 2) return 0;

  const std::size_t elements =
      std::max(seekers.size() / 4, std::min<std::size_t>(seekers.size(), 2048));
  const line_elements lines(flats, graph, seekers, elements, run);
  std::vector<std::optional<wide_flat>> found(elements / 4);
  std::vector<point_index> open = first_indices(found.size());
  for (std::size_t size = elements; 2 * size > k && size >= elements / coarsest; size /= 3) {
    std::vector<point_index> asked = open;
    for (point_index& e : asked) e = seekers[e];
    const neighbor_graph wide =
        flats.data().query(asked, lines.points().first(size), std::min(k, size), run);
    parallel_for(open.size(), 64, run, "widening", [&](std::size_t i) {
      found[open[i]] =
          sheet_finder(flats.points(), lines, open[i], near_points::in(wide, i)).find();
    });
    std::erase_if(open, [&](point_index e) { return found[e].has_value(); });
  }

  // An anchor that found no sheet has no say: clutter or a shadow hides the other lines from many.
  std::vector<point_index> anchors;
  for (std::size_t e = 0; e < found.size(); ++e)
    if (found[e]) anchors.push_back(seekers[e]);
  std::erase(found, std::nullopt);
  const std::vector<point_index> takers = flats.hand_on(anchors, std::move(found), seekers, voters,
                                                        [](std::size_t) { return std::size_t{2}; });
  for (const point_index i : takers) {
    readings[i] = reading_of(*flats.of(i));
    readings[i].interval.low = 1;
  }
  return takers.size();
}

}  // namespace graphdim::detail
