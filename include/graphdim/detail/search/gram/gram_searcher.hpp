#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/workload.hpp>
#include <graphdim/detail/search/gram/gram_worker.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// What to compute once for all pairs of the points.
struct gram_plan {
  bool stores_keys = false;
  bool stores_distances = false;
};

inline gram_plan plan_gram(const gram_matrix& gram, const workload& work) {
  const auto k = static_cast<std::size_t>(work.k);
  return {work.may_store_keys() && work.stored_keys_cost() < work.fresh_keys_cost(1) &&
              work.stored_keys_cost() < work.fresh_keys_cost(gram.share_needed(k)),
          work.table_cost() < work.measuring_cost()};
}

/// For few rows, long rows, a large k or mixed scales: one matrix product of sketches gives each
/// query a key for every point, and those within its margin are measured. Positions are rows.
class gram_searcher final : public searcher {
 public:
  /// Expects a matrix that `is_usable`.
  gram_searcher(gram_matrix gram, gram_plan plan, const kernel_set& kernels, const run_options& run)
      : gram_(std::move(gram)), order_(first_indices(points().rows())), kernels_(kernels) {
    if (plan.stores_keys) gram_.store(run);
    if (plan.stores_distances) {
      table_ = buffer<double>(order_.size() * order_.size());
      measure_all_pairs(points(), order_, kernels, run, table_.data());
    }
  }

  std::span<const point_index> order() const override { return order_; }

  double distance(point_index a, point_index b) const override {
    return exact_distances(points(), points(), kernels_)(a, b);
  }

  void search(const search_job& job, const run_options& run) const override {
    std::optional<seating> others;
    if (job.queries) others.emplace(*job.queries, gram_.centers(), kernels_, run);
    const seating& from = others ? *others : gram_.own();
    std::vector<bool> asks(from.points.rows(), !job.component);
    for (const point_index asker : job.askers) asks[asker] = true;

    const std::size_t threads = thread_count(run);
    std::vector<std::unique_ptr<gram_worker>> workers(threads);
    parallel_chunks(from.panels(), grain(from, job.k, threads), run, job.stage(),
                    [&](loop_chunk share) {
                      std::unique_ptr<gram_worker>& worker = workers[share.worker];
                      if (!worker)
                        worker = std::make_unique<gram_worker>(gram_, from, job, table_, kernels_);
                      for (std::size_t panel = share.begin; panel < share.end; ++panel) {
                        query_set asking = 0;
                        for (std::size_t q = 0; q < from.points_in(panel); ++q)
                          asking |= (asks[from.rows[panel * leaf_size + q]] ? 1U : 0U) << q;
                        worker->search(panel, asking);
                      }
                      worker->finish();
                    });
  }

 private:
  const point_block& points() const { return gram_.own().points; }

  /// Panels to a chunk: a tenth of a millisecond or more, and a batch of candidates if there is
  /// one for each thread.
  std::size_t grain(const seating& from, std::size_t k, std::size_t threads) const {
    const std::size_t batch = piece_plan(points(), k).batch / (leaf_size * (k + k / 4 + 2));
    const std::size_t batches =
        round_up(from.panels() / std::max<std::size_t>(batch, 1) + 1, threads);
    const std::size_t least = (1U << 20U) / (order_.size() * (points().columns() + 32) + 4000 * k);
    return std::max(
        {std::min(batch, (from.panels() + batches - 1) / batches), least, std::size_t{1}});
  }

  gram_matrix gram_;
  std::vector<point_index> order_;
  kernel_set kernels_;
  buffer<double> table_;  ///< Every exact distance, if most are needed.
};

}  // namespace graphdim::detail
