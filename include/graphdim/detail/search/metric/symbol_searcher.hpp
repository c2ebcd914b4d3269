#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/search/metric/symbol_table.hpp>
#include <graphdim/detail/search/query_list.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// For the Hamming distance. It tries every pair, as no box bounds a count of differences well.
class symbol_searcher final : public searcher {
 public:
  /// It borrows the tables. A job's `query_rows` are rows of `outside`.
  symbol_searcher(const symbol_table& points, const symbol_table& outside)
      : points_(points), outside_(outside), order_(first_indices(points.rows())) {}
  explicit symbol_searcher(const symbol_table& points) : symbol_searcher(points, points) {}

  std::span<const point_index> order() const override { return order_; }
  double distance(point_index a, point_index b) const override { return points_.distance(a, b); }

  void search(const search_job& job, const run_options& run) const override {
    constexpr std::size_t batch = 64;  // queries that share one pass over the points
    const auto count_differences = GRAPHDIM_KERNEL(run, count_differences);
    const std::vector<point_index> numbers = first_indices(job.query_rows.size());
    const query_list queries(job, job.is_outside() ? numbers : order_);
    const symbol_table& from = job.is_outside() ? outside_ : points_;
    const std::size_t stretch = points_.stretch();
    parallel_chunks(queries.size(), batch, run, job.stage(), [&](loop_chunk share) {
      const std::size_t count = share.end - share.begin;
      const nearest_lists lists(count, job.k, order_.data());
      std::vector<search_query> asked(count);
      for (std::size_t q = 0; q < count; ++q) asked[q] = queries[share.begin + q];
      std::vector<std::uint32_t> found(stretch);
      for (std::size_t first = 0; first < order_.size(); first += stretch) {
        const std::size_t width = std::min(stretch, order_.size() - first);
        for (std::size_t q = 0; q < count; ++q) {
          const std::size_t row = job.is_outside() ? job.query_rows[asked[q].row] : asked[q].row;
          const auto least = count_differences(points_.job(from, row, first, width), found.data());
          if (least < lists[q].radius())
            offer(job, asked[q].label, first, std::span(found).first(width), lists[q]);
        }
      }
      for (std::size_t q = 0; q < count; ++q) job.answer(asked[q].name, lists[q].result());
    });
  }

 private:
  /// The points come by rising row, so one that ties with the farthest of a full list stays out.
  static void offer(const search_job& job, point_index own_label, std::size_t first,
                    std::span<const std::uint32_t> found, nearest_list& list) {
    const auto limit_now = [&] {
      return static_cast<std::uint32_t>(std::min(list.radius(), real(max_columns + 1)));
    };
    std::uint32_t limit = limit_now();
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i] >= limit) continue;
      const auto position = static_cast<point_index>(first + i);
      if (job.label_of(position) != own_label) list.add(position, found[i]);
      limit = limit_now();
    }
  }

  const symbol_table& points_;
  const symbol_table& outside_;
  std::vector<point_index> order_;
};

}  // namespace graphdim::detail
