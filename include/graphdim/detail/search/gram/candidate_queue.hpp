#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/exact_distances.hpp>
#include <graphdim/detail/search/gram/distance_sort.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Measures each query's candidates, and gives the job the nearest. Where many queries want the
/// same long rows, they wait, and go through the points together in pieces that fit the cache.
class candidate_queue {
 public:
  /// How many pairs should wait: enough to use each row often, and a fraction of a second's work.
  static std::size_t batch_for(const point_block& points, std::size_t k) {
    constexpr std::size_t least_in_a_piece = 2;  // candidates of one query
    const std::size_t bytes = row_bytes(points);
    const bool pays = bytes >= 512 && points.rows() * bytes > 4 * cached_bytes &&
                      k * rows_to_a_piece(bytes) >= least_in_a_piece * points.rows();
    return pays ? std::min<std::size_t>(1U << 17U, (1ULL << 34U) / bytes) : 0;
  }

  /// `table` has all the distances among the points, or is empty.
  candidate_queue(const search_job& job, const point_block& points, std::span<const double> table,
                  const kernel_set& kernels)
      : job_(job),
        exact_(job.queries ? *job.queries : points, points, kernels),
        table_(job.queries ? std::span<const double>() : table),
        points_(points.rows()),
        batch_(table_.empty() ? batch_for(points, job.k) : 0),
        piece_(rows_to_a_piece(row_bytes(points))),
        kernels_(kernels),
        distances_(points_),
        sort_(kernels) {}

  /// It may overwrite the candidates, and the rest of their last vector.
  void add(point_index query, std::span<point_index> candidates) {
    job_.prepare(query);
    if (batch_ > 0) {
      if (rows_.size() + candidates.size() > batch_) flush();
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
    const buffer<double> sums(rows_.size() * partial_sums);
    for (const index_range columns : exact_.ranges()) {
      for (waiting_query& next : waiting_) next.done = next.begin;
      for (std::size_t past = piece_; past < points_ + piece_; past += piece_) {
        for (waiting_query& next : waiting_) {
          // Whole fours are measured fastest, and the few rows too many cost less than that saves.
          std::size_t end = next.done;
          while (end < next.end && rows_[end] < past) end = std::min(end + 4, next.end);
          if (const waiting_query* later = &next + 1; later != waiting_.data() + waiting_.size()) {
            exact_.prefetch_range(later->query, columns);
            if (later->done < later->end)
              prefetch(std::span(&sums[later->done * partial_sums], partial_sums));
          }
          exact_.add({&next.query, 1}, {rows_.data() + next.done, end - next.done}, columns,
                     sums.data() + next.done * partial_sums);
          next.done = end;
        }
      }
    }
    for (const waiting_query& next : waiting_) {
      const std::span rows(rows_.data() + next.begin, next.end - next.begin);
      exact_.finish(next.query, rows, sums.data() + next.begin * partial_sums, distances_.data());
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

  static constexpr std::size_t cached_bytes = 1U << 18U;

  static std::size_t rows_to_a_piece(std::size_t bytes) {
    return cached_bytes / std::min(bytes, exact_distances::range_bytes);
  }

  void answer(point_index query, std::span<point_index> candidates) {
    job_.answer(query, sort_.nearest(candidates, distances_.data(), job_.k));
  }

  const search_job& job_;
  exact_distances exact_;
  std::span<const double> table_;
  std::size_t points_;
  std::size_t batch_;
  std::size_t piece_;
  const kernel_set& kernels_;
  buffer<double> distances_;
  distance_sort sort_;
  std::vector<waiting_query> waiting_;
  std::vector<point_index> rows_;
};

}  // namespace graphdim::detail
