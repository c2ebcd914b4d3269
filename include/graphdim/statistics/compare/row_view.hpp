#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/widening_search.hpp>
#include <graphdim/points/matrix.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A dataset seen as its rows, duplicates included. Rows are named by their *place* in one shuffle
/// that all views share. Of tied rows, those that follow soonest after a row's own place, round the
/// circle, are the nearer to it. So no row wins every tie, and equal views agree.
class row_view {
 public:
  row_view(dataset data, std::span<const point_index> row_at, std::size_t k, const run_options& run)
      : data_(std::move(data)), nearest_(row_at.size(), k) {
    sort_places(row_at);
    find_nearest(run);
  }

  const dataset& data() const { return data_; }
  std::size_t rows() const { return point_at_.size(); }
  point_index point_at(std::size_t place) const { return point_at_[place]; }
  /// The places of a point's copies, rising.
  std::span<const point_index> places_of(std::size_t point) const {
    return std::span(places_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }
  std::span<const point_index> nearest(std::size_t place) const { return nearest_.row(place); }

 private:
  void sort_places(std::span<const point_index> row_at) {
    const provenance& origin = data_.origin();
    std::vector<point_index> point_of_row(origin.rows, max_rows);
    for (point_index i = 0; i < data_.size(); ++i) point_of_row[origin.row_of_point[i]] = i;
    starts_.resize(data_.size() + 1);
    point_at_.reserve(row_at.size());
    for (const point_index row : row_at) {
      const point_index point = point_of_row[origin.first_copy ? (*origin.first_copy)[row] : row];
      require<unsupported_input>(point < max_rows,
                                 "compare needs every row, but this dataset is a sample of them");
      point_at_.push_back(point);
      ++starts_[point + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::size_t> next = starts_;
    places_.resize(rows());
    for (point_index place = 0; place < rows(); ++place) places_[next[point_at_[place]]++] = place;
  }

  void find_nearest(const run_options& run) {
    if (data_.size() == 1) return void(fill(0, {}, true));
    const std::size_t length = std::min(nearest_.columns() + 1, data_.max_neighbors());
    const neighbor_graph graph = data_.neighbors(length, run);
    std::vector<char> is_done(data_.size());
    parallel_for(data_.size(), 1024, run, "neighbours", [&](std::size_t i) {
      is_done[i] =
          static_cast<char>(fill(i, near_points::in(graph, i), length + 1 == data_.size()));
    });
    std::vector<point_index> tied;
    for (point_index i = 0; i < data_.size(); ++i)
      if (is_done[i] == 0) tied.push_back(i);
    search_widening(
        data_, std::move(tied), data_.size(), 3 * length, data_.size(), run,
        [&](point_index i, near_points near, bool is_last) { return fill(i, near, is_last); });
  }

  /// Writes the lists of a point's copies, unless `near` ends within a tie that they reach.
  bool fill(std::size_t point, near_points near, bool is_last) {
    const std::size_t k = nearest_.columns();
    std::size_t end = 0;
    for (std::size_t held = places_of(point).size() - 1; held < k; ++end)
      held += places_of(near.points[end]).size();
    while (end > 0 && end < near.size() && near.distances[end] == near.distances[end - 1]) ++end;
    if (end == near.size() && !is_last) return false;

    const auto self = static_cast<point_index>(point);
    std::vector<point_index> steps;
    for (const point_index place : places_of(point)) {
      std::span<point_index> room = draw(place, {&self, 1}, nearest_.row(place), steps);
      for (std::size_t first = 0, last = 0; !room.empty(); first = last) {
        while (last < end && near.distances[last] == near.distances[first]) ++last;
        room = draw(place, near.points.subspan(first, last - first), room, steps);
      }
    }
    return true;
  }

  /// Fills `room` with the copies of `tied` that follow `place` soonest, and returns what is left.
  std::span<point_index> draw(point_index place, std::span<const point_index> tied,
                              std::span<point_index> room, std::vector<point_index>& steps) const {
    const auto circle = static_cast<point_index>(rows());
    steps.clear();
    for (const point_index point : tied) {
      const auto copies = places_of(point);
      auto copy = std::ranges::upper_bound(copies, place);
      for (std::size_t taken = 0; taken < std::min(room.size(), copies.size()); ++taken, ++copy) {
        if (copy == copies.end()) copy = copies.begin();
        if (*copy != place) steps.push_back((*copy + circle - place) % circle);
      }
    }
    const std::size_t count = std::min(room.size(), steps.size());
    std::ranges::partial_sort(steps, steps.begin() + static_cast<std::ptrdiff_t>(count));
    for (std::size_t j = 0; j < count; ++j) room[j] = (place + steps[j]) % circle;
    return room.subspan(count);
  }

  dataset data_;
  std::vector<point_index> point_at_;
  std::vector<point_index> places_;  ///< By point.
  std::vector<std::size_t> starts_;  ///< Of each point's run of `places_`.
  matrix<point_index> nearest_;
};

}  // namespace graphdim::detail
