#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/searcher.hpp>
#include <graphdim/detail/search/walk/walk_worker.hpp>
#include <graphdim/points/distance.hpp>
#include <span>
#include <utility>

namespace graphdim::detail {

/// With more, the float filter's margin would no longer be small.
inline constexpr std::size_t most_walk_columns = 1U << 16U;

/// For few columns, or few points: packets of nearby queries walk a kd-tree of the points.
class walk_searcher final : public searcher {
 public:
  walk_searcher(point_block points, const kernel_set& kernels, const run_options& run)
      : points_(std::move(points)), tree_(points_, kernels.fanout, run), kernels_(kernels) {}

  std::span<const point_index> order() const override { return tree_.order; }

  double distance(point_index a, point_index b) const override {
    if (tree_.columns <= partial_sums) {  // the tree's copy is likelier to be in the cache
      const double squares = tree_.blocks.visit([&](auto blocks) {
        const auto* from = blocks.data() + tree_.offset_of(a);
        const auto* to = blocks.data() + tree_.offset_of(b);
        return short_sum_of_squares(tree_.columns, [&](std::size_t c) {
          return double{from[c * leaf_size]} - double{to[c * leaf_size]};
        });
      });
      if (is_safe_sum(squares)) return std::sqrt(squares);
    }
    return exact_distances(points_, points_, kernels_)(tree_.order[a], tree_.order[b]);
  }

  void search(const search_job& job, const run_options& run) const override {
    const buffer<point_index> order = job.queries ? kd_order(*job.queries, run) : tree_.order;
    const packet_queries queries(job, tree_, order);
    // Packets to a chunk: a tenth of a millisecond or more, which repays starting a thread.
    const std::size_t packets = std::max(queries.size() / 4096, 1024 / (job.k + 8) / tree_.columns);
    parallel_chunks(queries.size(), leaf_size * std::clamp<std::size_t>(packets, 2, 32), run,
                    job.stage(), [&](loop_chunk share) {
                      walk_worker worker(points_, tree_, queries, kernels_);
                      for (std::size_t first = share.begin; first < share.end; first += leaf_size) {
                        const std::size_t count = std::min(leaf_size, share.end - first);
                        worker.filter(first, count);
                        worker.answer(count);
                      }
                    });
  }

  struct trial_result {
    double scanned;  ///< The share of the points that a query scans.
    double failed;   ///< The share of the queries that the filter leaves to an exact search.
  };

  /// From a few small packets spread over the tree.
  trial_result try_out(std::size_t k) const {
    const std::size_t trials = std::clamp<std::size_t>(tree_.size / 256, 4, 16);
    constexpr std::size_t each = 4;
    const search_job job{.k = k};
    const packet_queries queries(job, tree_, tree_.order);
    walk_worker worker(points_, tree_, queries, kernels_);
    std::size_t failed = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) {
      worker.filter((2 * trial + 1) * tree_.size / (2 * trials) / each * each, each);
      for (std::size_t q = 0; q < each; ++q) failed += worker.filter_failed(q) ? 1 : 0;
    }
    const double queried = real(trials * each);
    return {real(worker.leaves_scanned()) / queried / real(tree_.leaves()), real(failed) / queried};
  }

 private:
  point_block points_;
  kd_tree tree_;
  kernel_set kernels_;
};

}  // namespace graphdim::detail
