#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/discrete/copies.hpp>
#include <graphdim/estimators/discrete/lattice_balls.hpp>
#include <graphdim/estimators/i3d.hpp>
#include <graphdim/inputs/norms.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The points under a distance that counts steps along the axes.
inline dataset on_lattice(const dataset& data) {
  require<unsupported_input>(!data.description().starts_with("Chebyshev"), "i3d is not valid for ",
                             data.description(),
                             ", which take diagonal steps; use the Manhattan or Hamming distance");
  if (!data.offers().coordinates) return data;
  const dataset apart = data.independent();
  const point_block points = apart.coordinates();
  const bool is_on_sites = points.visit([](auto view) {
    return std::all_of(view.data(), view.data() + view.rows() * view.columns(), is_whole);
  });
  require<unsupported_input>(is_on_sites && apart.origin().unit == 1,
                             "i3d is for points on a lattice, but these coordinates are not whole "
                             "numbers; divide them by the lattice's step, or use another method");
  return {manhattan_space(points), apart.origin()};
}

/// The rows around each site, by their distance from it.
class site_surroundings {
 public:
  site_surroundings(const dataset& data, std::span<const double> copies)
      : data_(data), copies_(copies) {}

  /// Each site's ball of the rows that are nearer than its k-th nearest.
  std::vector<double> radii_below(std::size_t k, const run_options& run) {
    search(k, run);
    std::vector<double> radii(graph_.size());
    for (std::size_t i = 0; i < radii.size(); ++i) {
      const auto r = graph_.distances(i);
      std::size_t reached = 0;
      for (double rows = copies_[i] - 1; rows < real(k) && reached < r.size(); ++reached)
        rows += copies_[graph_.neighbors(i)[reached]];
      if (reached == 0) continue;
      const auto shell = std::lower_bound(r.begin(), r.end(), r[reached - 1]);
      if (shell != r.begin()) radii[i] = shell[-1];
    }
    return radii;
  }

  /// The same radius for each site. The search goes on until it has passed that everywhere.
  std::vector<double> radii_of(double radius, const run_options& run) {
    const auto falls_short = [&] {
      for (std::size_t i = 0; i < graph_.size(); ++i)
        if (graph_.distances(i).back() <= radius) return true;
      return false;
    };
    do {
      search(std::max<std::size_t>(32, 3 * graph_.k()), run);
    } while (graph_.k() < data_.max_neighbors() && falls_short());
    require(graph_.k() + 1 == data_.size() || !falls_short(), "i3d needs every neighbour within ",
            radius, ", but this input lists only ", graph_.k(), " a point; lower radius");
    return std::vector(graph_.size(), radius);
  }

  /// The least distance within which most sites have another.
  double spacing() const {
    std::vector<double> nearest(graph_.size());
    for (std::size_t i = 0; i < nearest.size(); ++i) nearest[i] = graph_.distances(i)[0];
    return ranked(std::move(nearest), 0.5);
  }

  /// Counts the pairs within each site's radius, and within `ratio` of it.
  lattice_balls count(std::span<const double> radii, double ratio) const {
    lattice_balls balls;
    for (std::size_t i = 0; i < radii.size(); ++i) {
      if (radii[i] == 0) continue;
      const double inner = std::min(std::nearbyint(ratio * radii[i]), radii[i] - 1);
      double inside = copies_[i] - 1;
      double within = inside;
      const auto r = graph_.distances(i);
      for (std::size_t j = 0; j < r.size() && r[j] <= radii[i]; ++j) {
        within += copies_[graph_.neighbors(i)[j]];
        if (r[j] <= inner) inside = within;
      }
      balls.add({static_cast<std::size_t>(inner), static_cast<std::size_t>(radii[i])}, copies_[i],
                inside, within);
    }
    return balls;
  }

 private:
  void search(std::size_t k, const run_options& run) {
    graph_ = data_.neighbors(std::min(k, data_.max_neighbors()), run);
    for (std::size_t i = 0; i < graph_.size(); ++i) {
      for (const double distance : graph_.distances(i)) {
        if (is_whole(distance) && data_.origin().unit == 1) continue;
        fail<unsupported_input>("i3d needs distances that count steps, but ", data_.description(),
                                " here are not whole numbers");
      }
    }
  }

  const dataset& data_;
  std::span<const double> copies_;
  neighbor_graph graph_;
};

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate i3d(const data_source& source, const i3d_options& options,
                                       const run_options& run) {
  using namespace detail;
  require<option_error>(options.k >= 3, "i3d needs k of at least 3, not ", options.k);
  require<option_error>(options.radius != 0U, "i3d needs a radius of at least 1");
  require<option_error>(!options.radius || options.k.is_default(),
                        "i3d takes k or radius, not both");
  require<option_error>(!options.ratio || (*options.ratio > 0 && *options.ratio < 1),
                        "i3d needs a ratio between 0 and 1");
  const dataset data = on_lattice(begin_estimate(listed::i3d, source, 4, run));
  const std::vector<double> copies = copies_of_points(data);
  const double rows = mean(copies) * real(copies.size());
  require(options.k.is_default() || real(options.k) < rows, "i3d cannot use ", options.k,
          " neighbours of ", rows, " rows; lower k");

  site_surroundings sites(data, copies);
  std::vector<double> radii = options.radius ? sites.radii_of(real(*options.radius), run)
                                             : sites.radii_below(options.k, run);
  dimension_estimate result;
  // On a crowded lattice the k nearest rows do not fill even the first shell.
  if (!options.radius && options.k.is_default() && ranked(radii, 0.5) == 0) {
    radii = sites.radii_of(sites.spacing(), run);
    result.notes.push_back({"crowded-sites", text("Most points have ", options.k,
                                                  " rows at their least distance, so a radius of ",
                                                  radii[0], " was used in place of k.")});
  }
  lattice_balls balls = sites.count(radii, options.ratio.value_or(0.5));
  for (const double wider : {0.75, 0.9}) {
    constexpr double enough_pairs = 50;
    if (!options.ratio && balls.inside() < enough_pairs) balls = sites.count(radii, wider);
  }
  // Rows that chance would have repeated many times, and that never repeat, were made distinct.
  constexpr double unlikely_absence = 20;
  const bool has_copies = rows > real(copies.size());
  if (!has_copies && balls.within() > 0 &&
      (balls.inside() == 0 || balls.expected_copies(balls.likeliest()) > unlikely_absence)) {
    balls = sites.count(radii, options.ratio.value_or(0.5));
    if (balls.inside() == 0 && !options.radius && !options.ratio)
      balls = sites.count(sites.radii_of(2 * sites.spacing(), run), 0.5);
    balls.leave_out_centers();
    result.notes.push_back({"distinct-sites",
                            "No row repeats, though chance would repeat many, so "
                            "each site is taken to hold one row at most."});
  }
  require(balls.inside() > 0 && balls.inside() < balls.within(), "i3d finds ",
          balls.inside() > 0 ? "every" : "no",
          " neighbour inside the inner radius; change ratio, or raise k or radius");

  result.value = balls.likeliest();
  const double effect = shared_distances_at(static_cast<std::size_t>(balls.within() / rows));
  result.interval = relative_interval(
      result.value, std::sqrt(effect / balls.information(result.value)) / result.value);
  result.scale = balls.mean_radius();
  return finish_with_copies(listed::i3d, data, copies, std::move(result));
}

}  // namespace graphdim
