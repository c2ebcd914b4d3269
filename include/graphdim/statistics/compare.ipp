#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/statistics/compare.hpp>
#include <graphdim/statistics/compare/rank_counter.hpp>
#include <graphdim/statistics/compare/row_view.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// Views of the same rows, each with its neighbours.
class compared_views {
 public:
  compared_views(std::span<const data_source> sources, const compare_options& options,
                 const run_options& run)
      : options_(options), run_(run) {
    require<option_error>(options.k >= 1 && options.imbalance_k >= 1 && options.max_rows >= 1,
                          "compare needs k, imbalance_k and max_rows of at least 1");
    require(sources.size() >= 2, "compare needs at least two views, not ", sources.size());
    const std::size_t rows = rows_of(sources[0]);
    for (std::size_t v = 1; v < sources.size(); ++v) {
      require(rows_of(sources[v]) == rows, "views must hold the same rows, but the first has ",
              rows, " and view ", v, " (counted from 0) has ", rows_of(sources[v]));
    }
    const std::size_t k = std::max(options.k, options.imbalance_k);
    require_neighbors(k, std::max<std::size_t>(rows, 1) - 1);
    row_at_ = random_source(run.seed).choose(rows, rows);
    views_.reserve(sources.size());
    for (const data_source& source : sources) views_.emplace_back(prepare(source), row_at_, k, run);
  }

  std::size_t rows() const { return row_at_.size(); }
  std::size_t anchors() const { return std::min(rows(), options_.max_rows); }

  /// By row.
  std::vector<double> overlaps(std::size_t a, std::size_t b) const {
    const std::size_t k = options_.k;
    std::vector<double> shares(rows());
    parallel_chunks(rows(), std::max<std::size_t>(4096, rows() / 64), run_, "overlap",
                    [&](loop_chunk share) {
                      std::vector<point_index> last_seen_by(rows(), max_rows);
                      for (std::size_t i = share.begin; i < share.end; ++i) {
                        for (const point_index j : views_[a].nearest(i).first(k))
                          last_seen_by[j] = static_cast<point_index>(i);
                        std::size_t common = 0;
                        for (const point_index j : views_[b].nearest(i).first(k))
                          common += last_seen_by[j] == i ? 1U : 0U;
                        shares[row_at_[i]] = real(common) / real(k);
                      }
                    });
    return shares;
  }

  /// From each of the views `from` to the view `to`, in one pass over its distances.
  std::vector<double> imbalances(std::span<const point_index> from, std::size_t to) const {
    const std::size_t k = options_.imbalance_k;
    const rank_counter counter(views_[to], run_);
    constexpr std::size_t grain = rank_counter::most_anchors;
    matrix<double> sums(anchors() / grain + 1, from.size());
    parallel_chunks(anchors(), grain, run_, "ranking", [&](loop_chunk share) {
      matrix<point_index> targets(share.end - share.begin, from.size() * k);
      for (std::size_t i = 0; i < targets.rows(); ++i)
        for (std::size_t j = 0; j < targets.columns(); ++j)
          targets(i, j) = views_[from[j / k]].nearest(share.begin + i)[j % k];
      const matrix<double> ranks = counter.ranks(share.begin, targets, nested(run_, run_.seed));
      for (std::size_t i = 0; i < ranks.rows(); ++i)
        for (std::size_t j = 0; j < ranks.columns(); ++j)
          sums(share.begin / grain, j / k) += ranks(i, j);
    });
    std::vector<double> means(from.size());
    for (std::size_t v = 0; v < from.size(); ++v) {
      for (std::size_t chunk = 0; chunk < sums.rows(); ++chunk) means[v] += sums(chunk, v);
      means[v] *= 2 / (real(rows()) * real(anchors()) * real(k));
    }
    return means;
  }

 private:
  std::size_t rows_of(const data_source& source) const {
    return source.points() ? source.points()->rows() : source.prepare(run_).origin().rows;
  }

  dataset prepare(const data_source& source) const {
    try {
      dataset data = source.prepare(run_);
      require<unsupported_input>(
          data.offers().any_distance && data.max_neighbors() + 1 == data.size(),
          "compare ranks each row among all others, which it cannot do with ", data.description());
      return data;
    } catch (const data_error& failure) {
      fail("view ", views_.size(), " (counted from 0): ", failure.what());
    }
  }

  const compare_options& options_;
  const run_options& run_;
  std::vector<point_index> row_at_;  ///< By place.
  std::vector<row_view> views_;
};

}  // namespace detail

GRAPHDIM_INLINE comparison compare(const data_source& a, const data_source& b,
                                   const compare_options& options, const run_options& run) {
  const detail::compared_views views(std::array{a, b}, options, run);
  comparison result{
      .row_overlaps = views.overlaps(0, 1), .points = views.rows(), .rows_used = views.anchors()};
  result.overlap = detail::mean(result.row_overlaps);
  for (const point_index from : {0U, 1U})
    result.imbalance[from] = views.imbalances({&from, 1}, 1 - from)[0];
  return result;
}

GRAPHDIM_INLINE comparison_matrix compare_stack(std::span<const data_source> sources,
                                                const compare_options& options,
                                                const run_options& run) {
  const detail::compared_views views(sources, options, run);
  const std::size_t count = sources.size();
  comparison_matrix result{{count, count}, {count, count}, views.rows(), views.anchors()};
  for (std::size_t b = 0; b < count; ++b) {
    const std::vector<double> column = views.imbalances(detail::first_indices(count), b);
    for (std::size_t a = 0; a < count; ++a) result.imbalance(a, b) = column[a];
    for (std::size_t a = 0; a <= b; ++a)
      result.overlap(a, b) = result.overlap(b, a) = detail::mean(views.overlaps(a, b));
  }
  return result;
}

}  // namespace graphdim
