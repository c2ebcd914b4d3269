#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/search/query_list.hpp>
#include <graphdim/points/sparse_points.hpp>
#include <limits>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Euclidean search among sparse rows. An index of the points in each column gives a query's
/// product with every point, at a cost of one step for each column that the two share. Those
/// products rule most points out, and the rest are measured.
class sparse_searcher final : public searcher {
 public:
  /// Point i is `all.rows[members[i]]`. It borrows both. Outside queries are rows of `all` too.
  sparse_searcher(const sparse_points& all, std::span<const point_index> members)
      : all_(all),
        members_(members),
        order_(first_indices(members.size())),
        least_squares_(members.size()),
        starts_(all.columns + 1, 0) {
    for (const point_index member : members)
      for (const sparse_entry& entry : all.rows[member]) ++starts_[entry.column];
    for (std::size_t c = 0; c < all.columns; ++c) starts_[c + 1] += starts_[c];
    positions_ = buffer<point_index>(starts_[all.columns]);
    values_ = buffer<double>(starts_[all.columns]);
    // Each column fills from its end, which leaves `starts_` at its beginning.
    for (auto position = static_cast<point_index>(members.size()); position-- > 0;) {
      least_squares_[position] = least_square(row_at(position));
      for (const auto [column, value] : row_at(position)) {
        positions_[--starts_[column]] = position;
        values_[starts_[column]] = value;
      }
    }
  }

  std::span<const point_index> order() const override { return order_; }
  double distance(point_index a, point_index b) const override {
    return sparse_distance(row_at(a), row_at(b));
  }

  void search(const search_job& job, const run_options& run) const override {
    constexpr std::size_t batch = 16;  // queries that share their scratch space
    const std::vector<point_index> outside = first_indices(job.query_rows.size());
    const query_list queries(job, job.is_outside() ? outside : order_);
    parallel_chunks(queries.size(), batch, run, job.stage(), [&](loop_chunk share) {
      const buffer<double> bounds(order_.size());
      for (std::size_t q = share.begin; q < share.end; ++q) {
        const search_query query = queries[q];
        const sparse_row& row =
            job.is_outside() ? all_.rows[job.query_rows[query.row]] : row_at(query.position);
        bound_squares(row, bounds);
        answer(job, query, row, bounds);
      }
    });
  }

 private:
  const sparse_row& row_at(point_index position) const { return all_.rows[members_[position]]; }

  /// The squared length, less this row's share of the rounding in any squared distance: that of its
  /// own sum, of a product and of `sparse_distance`, and of terms that vanish. A square that
  /// overflows gives NaN, which rules nothing out.
  static double least_square(const sparse_row& row) {
    constexpr double rounding = 8 * std::numeric_limits<double>::epsilon() * max_columns;
    double square = 0;
    for (const sparse_entry& entry : row) square += entry.value * entry.value;
    return square > 0x1p1000 ? std::numeric_limits<double>::quiet_NaN()
                             : square * (1 - rounding) - 0x1p-900;
  }

  /// Sets `bounds` to no more than the row's squared distance from each point.
  void bound_squares(const sparse_row& row, const buffer<double>& bounds) const {
    double* const out = bounds.data();
    const point_index* const positions = positions_.data();
    const double* const values = values_.data();
    for_each_fast(bounds.size(), [out, own = least_square(row), theirs = least_squares_.data()](
                                     std::size_t i) { out[i] = own + theirs[i]; });
    for (const auto [column, value] : row) {
      for (std::size_t i = starts_[column], end = starts_[column + 1]; i < end; ++i)
        out[positions[i]] -= 2 * value * values[i];
    }
  }

  /// The k lowest bounds are measured first. They are nearly always the answer, and then leave
  /// nothing else to measure.
  void answer(const search_job& job, const search_query& query, const sparse_row& row,
              const buffer<double>& bounds) const {
    const nearest_lists lists(2, job.k, order_.data());
    nearest_list& lowest = lists[0];
    nearest_list& nearest = lists[1];
    const auto may_answer = [&](point_index i) { return job.label_of(i) != query.label; };
    for (point_index i = 0; i < bounds.size(); ++i)
      if (bounds[i] < lowest.radius() && may_answer(i)) lowest.add(i, bounds[i]);
    const found_points first = lowest.result();
    for (const point_index i : first.positions) nearest.add(i, sparse_distance(row, row_at(i)));
    for (const point_index i : first.positions) bounds[i] = unbounded;
    for (point_index i = 0; i < bounds.size(); ++i) {
      const double radius = std::min(nearest.radius(), query.radius);
      if (!(bounds[i] >= radius * radius) && may_answer(i))
        nearest.add(i, sparse_distance(row, row_at(i)));
    }
    job.answer(query.name, nearest.result());
  }

  const sparse_points& all_;
  std::span<const point_index> members_;
  std::vector<point_index> order_;
  buffer<double> least_squares_;
  // The index: column c has `values_[i]` at `positions_[i]`, from `starts_[c]` to `starts_[c + 1]`.
  buffer<std::size_t> starts_;
  buffer<point_index> positions_;
  buffer<double> values_;
};

}  // namespace graphdim::detail
