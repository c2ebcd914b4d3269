#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/key_sort.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/row_passes.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// Identical rows all tie, so no filter can tell them apart, and m of them would cost m^2 exact
// distances. So only the distinct points are searched, and each then stands for its rows.

namespace graphdim::detail {

/// Whether a row has several copies on average. Among 2 sqrt(n) random rows, the expected number of
/// identical pairs is twice that average.
inline bool has_many_copies(const point_block& points) {
  constexpr std::size_t telling_bytes = 2048;  // of a longer row, its middle is enough to go by
  const auto count = static_cast<std::size_t>(2 * std::sqrt(real(points.rows())));
  if (count < 16) return false;  // under 64 rows, copies cost little
  random_source random(2);
  // A small hash table of (hash, row). A clash of slots only loses a pair from the count.
  const buffer<keyed_index> table(16 * count, 0);
  std::size_t repeats = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t index = random.below(points.rows());
    const auto bytes = points.visit([&](auto view) { return std::as_bytes(view.row(index)); });
    const std::size_t spare = bytes.size() - std::min(bytes.size(), telling_bytes);
    const std::uint64_t hash = hash_bytes(bytes.subspan(spare / 2, bytes.size() - spare), 0);
    const keyed_index earlier =
        std::exchange(table[hash % table.size()], entry_of(key_in(hash), index));
    if (key_in(earlier) == key_in(hash) && index_in(earlier) != index) ++repeats;
  }
  return repeats >= 8;  // about four copies a row
}

/// The rows that equal each distinct point. The points are numbered by their first rows, so ties
/// among them break as those of the rows do.
class row_copies {
 public:
  row_copies(const point_block& points, const run_options& run)
      : rows_(points.rows()), sort_(chosen_key_sort(run)) {
    const point_source source = points.visit([](auto view) { return point_source(view); });
    std::vector<point_index> point_of = classify_rows(source, run).first_copy;
    for (point_index row = 0; row < point_of.size(); ++row) {
      const bool is_first = point_of[row] == row;
      point_of[row] = is_first ? static_cast<point_index>(firsts_.size()) : point_of[point_of[row]];
      if (is_first) firsts_.push_back(row);
    }
    starts_ = buffer<point_index>(firsts_.size() + 2, 0);
    for (const point_index point : point_of) ++starts_[point + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (point_index row = 0; row < point_of.size(); ++row)
      rows_[starts_[point_of[row] + 1]++] = row;
  }

  std::span<const point_index> firsts() const { return firsts_; }
  /// Rising.
  std::span<const point_index> rows_of(point_index point) const {
    return {&rows_[starts_[point]], starts_[point + 1] - starts_[point]};
  }

  /// The graph of all the rows, or of the queries, from an index of the distinct points.
  neighbor_graph graph(const searcher& index, const point_block* queries, std::size_t k,
                       const run_options& run) const {
    neighbor_graph graph(queries ? queries->rows() : rows_.size(), k);
    point_index* const neighbors = graph.neighbors_to_fill(0).data();
    double* const distances = graph.distances_to_fill(0).data();
    const std::span<const point_index> order = index.order();
    // A row is among the k nearest only if its first copy is, so k points are enough.
    search_job job{.k = std::min(k, firsts_.size() - (queries ? 0 : 1)), .queries = queries};
    job.answer = [&](point_index query, const found_points& found) {
      row_list list(*this, queries ? k : k + 1);
      if (!queries) list.add(order[query], 0);
      for (std::size_t j = 0; j < found.positions.size(); ++j)
        list.add(order[found.positions[j]], found.distances[j]);
      list.finish();
      if (queries) return list.write(no_point, k, neighbors + query * k, distances + query * k);
      for (const point_index row : rows_of(order[query]))
        list.write(row, k, neighbors + row * k, distances + row * k);
    };
    job.k > 0 ? index.search(job, run) : job.answer(0, {});
    return graph;
  }

 private:
  /// The nearest rows, from the nearest points in their order.
  class row_list {
   public:
    row_list(const row_copies& copies, std::size_t length) : copies_(copies), length_(length) {
      rows_.reserve(2 * length + key_sort_slack);
      distances_.reserve(length);
    }

    void add(point_index point, double distance) {
      if (distance > tied_at_) finish();
      tied_at_ = distance;
      const std::span<const point_index> rows = copies_.rows_of(point);
      const auto taken = rows.first(std::min(rows.size(), length_ - distances_.size()));
      rows_.insert(rows_.end(), taken.begin(), taken.end());
    }

    /// Orders the rows that tie at the last distance, and keeps those that fit.
    void finish() {
      const std::size_t first = distances_.size();
      const std::size_t end = rows_.size();
      if (end == first) return;
      require_finite_distance(tied_at_);
      if (!std::ranges::is_sorted(std::span(rows_).subspan(first))) {
        rows_.resize(end + key_sort_slack);
        copies_.sort_(reinterpret_cast<std::int32_t*>(&rows_[first]), end - first);
      }
      rows_.resize(std::min(end, length_));
      distances_.resize(rows_.size(), tied_at_);
    }

    void write(point_index skipped, std::size_t k, point_index* rows, double* distances) const {
      std::size_t past = 0;
      for (std::size_t j = 0; j < k; ++j) {
        past |= rows_[j] == skipped ? 1 : 0;
        rows[j] = rows_[j + past];
        distances[j] = distances_[j + past];
      }
    }

   private:
    const row_copies& copies_;
    std::size_t length_;
    std::vector<point_index> rows_;
    std::vector<double> distances_;  ///< Of the rows that have their final place.
    double tied_at_ = 0;             ///< The distance of the others.
  };

  std::vector<point_index> firsts_;
  buffer<point_index> rows_, starts_;
  key_sort sort_;
};

}  // namespace graphdim::detail
