#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/space.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Another space, in which points close in time are never neighbours.
class windowed_space final : public space {
 public:
  windowed_space(std::shared_ptr<const space> inner, std::vector<point_index> times,
                 std::size_t window)
      : inner_(std::move(inner)), times_(std::move(times)), window_(window) {
    std::vector<point_index> sorted = times_;
    std::sort(sorted.begin(), sorted.end());
    std::size_t first = 0;
    std::size_t end = 0;
    for (const point_index time : sorted) {
      while (time - sorted[first] > window_) ++first;
      while (end < sorted.size() && sorted[end] <= time + window_) ++end;
      most_in_window_ = std::max(most_in_window_, end - first);
    }
  }

  std::string description() const override { return inner_->description() + " with a time window"; }
  abilities offers() const override {
    abilities offered = inner_->offers();
    offered.tree = false;
    return offered;
  }
  std::size_t size() const override { return times_.size(); }
  std::size_t max_neighbors() const override { return size() - most_in_window_; }

  double distance(std::size_t i, std::size_t j) const override { return inner_->distance(i, j); }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    const std::vector<point_index> all = first_indices(size());
    return search(all, all, k, true, run);
  }
  /// As in any space, a query that is in `among` finds itself.
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    return search(queries, among, k, false, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    std::vector<point_index> times;
    for (const point_index i : points) times.push_back(times_[i]);
    auto part = std::make_shared<windowed_space>(inner_->subset(points), std::move(times), window_);
    return part->most_in_window_ > 1 ? part : part->inner_;
  }
  point_block coordinates() const override { return inner_->coordinates(); }
  std::optional<point_block> given_columns() const override { return inner_->given_columns(); }

  std::optional<std::vector<point_index>> independent_points() const override {
    std::vector<keyed_row> in_time(size());
    for (point_index i = 0; i < size(); ++i) in_time[i] = {times_[i], i};
    std::sort(in_time.begin(), in_time.end());
    std::vector<point_index> kept;
    for (const auto& [time, point] : in_time)
      if (kept.empty() || time - times_[kept.back()] > window_) kept.push_back(point);
    std::sort(kept.begin(), kept.end());
    return kept;
  }

 private:
  bool too_close(point_index a, point_index b) const {
    const point_index apart = std::max(times_[a], times_[b]) - std::min(times_[a], times_[b]);
    return apart > 0 && apart <= window_;
  }

  /// Asks the inner space for spare neighbours, and again for more where too few are left.
  neighbor_graph search(std::span<const point_index> queries, std::span<const point_index> among,
                        std::size_t k, bool is_graph, const run_options& run) const {
    neighbor_graph graph(queries.size(), k);
    const auto fill = [&](point_index q, const neighbor_graph& found, std::size_t row) {
      std::size_t count = 0;
      for (std::size_t j = 0; j < found.k() && count < k; ++j) {
        const point_index position = found.neighbors(row)[j];
        if ((is_graph && position == q) || too_close(queries[q], among[position])) continue;
        graph.neighbors_to_fill(q)[count] = position;
        graph.distances_to_fill(q)[count++] = found.distances(row)[j];
      }
      return count == k;
    };
    std::vector<point_index> pending = first_indices(queries.size());
    for (std::size_t spare = 16; !pending.empty(); spare *= 4) {
      const std::size_t asked = std::min(k + std::min(spare, most_in_window_), among.size());
      const std::size_t batch = 1 + (std::size_t{1} << 24U) / asked;  // bounds the memory
      std::vector<point_index> unfinished;
      for (std::size_t begin = 0; begin < pending.size(); begin += batch) {
        const auto part =
            std::span(pending).subspan(begin, std::min(batch, pending.size() - begin));
        std::vector<point_index> points;
        for (const point_index q : part) points.push_back(queries[q]);
        const bool whole = is_graph && part.size() == size();  // a graph takes half the work
        const neighbor_graph found =
            whole ? inner_->neighbors(asked - 1, run) : inner_->query(points, among, asked, run);
        for (std::size_t row = 0; row < part.size(); ++row)
          if (!fill(part[row], found, row)) unfinished.push_back(part[row]);
      }
      require(unfinished.empty() || (spare < most_in_window_ && asked < among.size()),
              "a time window of ", window_, " leaves a point fewer than ", k,
              " neighbours; shorten it or lower k");
      pending = std::move(unfinished);
    }
    return graph;
  }

  std::shared_ptr<const space> inner_;
  std::vector<point_index> times_;
  std::size_t window_;
  std::size_t most_in_window_ = 0;  ///< The most points within the window of one, itself included.
};

}  // namespace graphdim::detail
