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

inline key_source plan_gram(const gram_matrix& gram, const workload& work) {
  if (work.table_cost() < work.keys_cost() + work.measuring_cost()) return key_source::measured;
  if (!work.may_store_keys() || work.fresh_keys_cost(1) < work.stored_keys_cost())
    return key_source::fresh;
  // A tree has to join the clusters that neighbours never leave, and takes several rounds for it.
  const double share = work.is_for_tree ? 1 : gram.share_needed(static_cast<std::size_t>(work.k));
  return work.stored_keys_cost() < work.fresh_keys_cost(share) ? key_source::stored
                                                               : key_source::fresh;
}

/// For few rows, long rows, a large k or mixed scales: one matrix product of sketches gives each
/// query a key for every point, and those within its margin are measured. Positions are rows.
class gram_searcher final : public searcher {
 public:
  /// Expects a matrix that `is_usable`.
  gram_searcher(gram_matrix gram, key_source source, const kernel_set& kernels,
                const run_options& run)
      : gram_(std::move(gram)), order_(first_indices(points().rows())), kernels_(kernels) {
    gram_.prepare(source, run);
  }

  std::span<const point_index> order() const override { return order_; }

  double distance(point_index a, point_index b) const override {
    return exact_distances(points(), points(), kernels_)(a, b);
  }

  void search(const search_job& job, const run_options& run) const override {
    std::optional<seating> others;
    if (job.queries) {
      others.emplace(*job.queries, gram_.centers(), kernels_, run);
      others->sketch_columns({0, points().columns()}, gram_.centers(), kernels_, run);
    }
    const seating& from = others ? *others : gram_.own();
    std::vector<bool> asks(from.points.rows(), !job.component);
    for (const point_index asker : job.askers) asks[asker] = true;

    const std::size_t threads = thread_count(run);
    std::vector<std::unique_ptr<gram_worker>> workers(threads);
    parallel_chunks(from.panels(), grain(from, job.k, threads), run, job.stage(),
                    [&](loop_chunk share) {
                      std::unique_ptr<gram_worker>& worker = workers[share.worker];
                      if (!worker)
                        worker = std::make_unique<gram_worker>(gram_, from, job, kernels_);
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
};

}  // namespace graphdim::detail
