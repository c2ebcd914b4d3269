#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/distance_sort.hpp>
#include <graphdim/detail/search/euclidean/exact_distances.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// How to cut the points into pieces that fit the cache, for many queries to go through together.
struct piece_plan {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t batch = 0;  ///< The pairs that wait to be measured. 0 if waiting does not pay.

  piece_plan() = default;
  /// A piece has several candidates of each query, which repays fetching the query, and is then as
  /// wide as it can be. A batch uses each row often, and takes a fraction of a second.
  piece_plan(const point_block& points, std::size_t k) {
    constexpr std::size_t cached_bytes = 3U << 17U;
    constexpr std::size_t candidates = 10;
    constexpr std::size_t shortest = 512;  // bytes
    const std::size_t bytes = row_bytes(points);
    rows = std::min(points.rows(), std::max(candidates * points.rows() / k, cached_bytes / bytes));
    // Without pieces, rows this long would come from memory for every pair.
    if (4 * bytes > cached_bytes) rows = std::min(rows, cached_bytes / shortest);
    if (std::min(bytes, cached_bytes / rows) < shortest || points.rows() * bytes < 3 * cached_bytes)
      return;
    const std::size_t ranges =
        std::max<std::size_t>((rows * bytes + cached_bytes / 2) / cached_bytes, 1);
    columns = round_up((points.columns() + ranges - 1) / ranges, 2 * partial_sums);
    batch = std::min<std::size_t>(1U << 16U, (1ULL << 34U) / bytes);
  }
};

/// Measures each query's candidates, at once or in batches, and gives the job the nearest.
class candidate_queue {
 public:
  /// `table` has all the distances among the points, or is empty.
  candidate_queue(const search_job& job, const point_block& points, std::span<const double> table,
                  const kernel_set& kernels)
      : job_(job),
        exact_(job.queries ? *job.queries : points, points, kernels),
        table_(table),
        points_(points.rows()),
        pieces_(table_.empty() ? piece_plan(points, job.k) : piece_plan()),
        kernels_(kernels),
        distances_(points_),
        sort_(kernels) {}

  /// It may overwrite the candidates, and the rest of their last vector.
  void add(point_index query, std::span<point_index> candidates) {
    job_.prepare(query);
    if (pieces_.batch > 0) {
      if (rows_.size() + candidates.size() > pieces_.batch) flush();
      kernels_.sort(reinterpret_cast<std::int32_t*>(candidates.data()), candidates.size());
      waiting_.push_back({query, rows_.size(), rows_.size() + candidates.size()});
      rows_.insert(rows_.end(), candidates.begin(), candidates.end());
      return;
    }
    if (table_.empty()) {
      exact_.measure(query, candidates, distances_.data());
    } else {
      for (std::size_t i = 0; i < candidates.size(); ++i)
        distances_[i] = table_[query * points_ + candidates[i]];
    }
    answer(query, candidates);
  }

  /// Answers the queries that still wait.
  void flush() {
    if (waiting_.empty()) return;
    if (sums_.size() < rows_.size() * partial_sums)
      sums_ = buffer<double>(rows_.capacity() * partial_sums);
    for (const index_range columns : exact_.ranges(pieces_.columns)) {
      for (waiting_query& next : waiting_) next.done = next.begin;
      for (std::size_t first = 0; first < points_; first += pieces_.rows)
        add_piece(first + pieces_.rows, columns, sums_.data());
    }
    for (const waiting_query& next : waiting_) {
      const std::span rows(rows_.data() + next.begin, next.end - next.begin);
      exact_.finish(next.query, rows, sums_.data() + next.begin * partial_sums, distances_.data());
      answer(next.query, rows);
    }
    waiting_.clear();
    rows_.clear();
  }

 private:
  struct waiting_query {
    point_index query;
    std::size_t begin, end;  ///< Its part of `rows_`.
    std::size_t done = 0;    ///< How far that is measured, in the present columns.
  };

  /// Goes on with each query's candidates, up to the row `past`.
  void add_piece(std::size_t past, index_range columns, double* sums) {
    for (waiting_query& next : waiting_) {
      // Whole fours are measured fastest, and the few rows too many cost less than that saves.
      std::size_t end = next.done;
      while (end < next.end && rows_[end] < past) end = std::min(end + 4, next.end);
      if (&next != &waiting_.back()) {
        const waiting_query& later = *(&next + 1);
        exact_.prefetch_start(later.query, columns);
        if (const std::size_t count = std::min<std::size_t>(later.end - later.done, 12); count > 0)
          prefetch(std::span(sums + later.done * partial_sums, count * partial_sums));
      }
      exact_.add({&next.query, 1}, {rows_.data() + next.done, end - next.done}, columns,
                 sums + next.done * partial_sums);
      next.done = end;
    }
  }

  void answer(point_index query, std::span<point_index> candidates) {
    job_.answer(query, sort_.nearest(candidates, distances_.data(), job_.k));
  }

  const search_job& job_;
  exact_distances exact_;
  std::span<const double> table_;
  std::size_t points_;
  piece_plan pieces_;
  const kernel_set& kernels_;
  buffer<double> sums_, distances_;
  distance_sort sort_;
  std::vector<waiting_query> waiting_;
  std::vector<point_index> rows_;
};

}  // namespace graphdim::detail
