#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/detail/search/query_list.hpp>
#include <mutex>
#include <span>
#include <vector>

namespace graphdim::detail {

/// The distance between two given rows: symmetric, finite and not negative.
using row_distance = std::function<double(std::size_t, std::size_t)>;

/// For points known only by their distances: it tries every pair.
class pairwise_searcher final : public searcher {
 public:
  /// Point i is row `rows[i]` of the distance, which it borrows.
  pairwise_searcher(const row_distance& distance, std::span<const point_index> rows)
      : distance_(distance), order_(by_rising_row(rows)), rows_(rows.size()) {
    for (std::size_t position = 0; position < rows.size(); ++position)
      rows_[position] = rows[order_[position]];
  }

  std::span<const point_index> order() const override { return order_; }
  double distance(point_index a, point_index b) const override {
    return distance_(rows_[a], rows_[b]);
  }

  void search(const search_job& job, const run_options& run) const override {
    if (!job.is_outside() && !job.component) return search_each_pair_once(job, run);
    constexpr std::size_t batch = 32;  // queries that share one pass over the points
    const bool is_outside = job.is_outside();
    const buffer<point_index> outside = by_rising_row(job.query_rows);
    const query_list queries(job, is_outside ? outside : order_);
    parallel_chunks(queries.size(), batch, run, job.stage(), [&](loop_chunk share) {
      const std::size_t count = share.end - share.begin;
      const nearest_lists lists(count, job.k, order_.data());
      search_query asked[batch];
      point_index from[batch];
      for (std::size_t q = 0; q < count; ++q) {
        asked[q] = queries[share.begin + q];
        from[q] = is_outside ? job.query_rows[asked[q].row] : rows_[asked[q].position];
      }
      for (point_index position = 0; position < rows_.size(); ++position) {
        const point_index label = job.label_of(position);
        for (std::size_t q = 0; q < count; ++q)
          if (label != asked[q].label) lists[q].add(position, distance_(from[q], rows_[position]));
      }
      for (std::size_t q = 0; q < count; ++q) job.answer(asked[q].name, lists[q].result());
    });
  }

 private:
  /// In this order a stored matrix is read along its lines.
  static buffer<point_index> by_rising_row(std::span<const point_index> rows) {
    const buffer<keyed_index> keys(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
      keys[i] = entry_of(static_cast<std::int32_t>(rows[i]), i);
    sort_keys(keys, buffer<keyed_index>(rows.size()).data());
    const buffer<point_index> order(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) order[i] = index_in(keys[i]);
    return order;
  }

  /// Measures a square block of pairs with no lock held, then offers it to the lists of both sides.
  void search_each_pair_once(const search_job& job, const run_options& run) const {
    constexpr std::size_t side = 128;
    const std::size_t size = rows_.size();
    const nearest_lists lists(size, job.k, order_.data());
    std::vector<std::mutex> locks(size / side + 1);
    parallel_chunks(size, side, run, job.stage(), [&](loop_chunk band) {
      const buffer<double> block(side * side);
      for (std::size_t begin = band.begin; begin < size; begin += side) {
        const std::size_t end = std::min(begin + side, size);
        const auto for_each_pair = [&](const auto& visit) {
          for (std::size_t i = band.begin; i < band.end; ++i) {
            double* line = &block[(i - band.begin) * side];
            for (std::size_t j = std::max(begin, i + 1); j < end; ++j)
              visit(static_cast<point_index>(i), static_cast<point_index>(j), line[j - begin]);
          }
        };
        for_each_pair([&](auto i, auto j, double& length) { length = distance(i, j); });
        {
          const std::scoped_lock lock(locks[band.begin / side]);
          for_each_pair([&](auto i, auto j, double length) { lists[i].add(j, length); });
        }
        const std::scoped_lock lock(locks[begin / side]);
        for_each_pair([&](auto i, auto j, double length) { lists[j].add(i, length); });
      }
    });
    for (point_index i = 0; i < size; ++i) job.answer(i, lists[i].result());
  }

  const row_distance& distance_;
  buffer<point_index> order_;
  buffer<point_index> rows_;  ///< The row of the distance at each position.
};

}  // namespace graphdim::detail
