#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/search/metric/column_metric.hpp>
#include <graphdim/detail/search/metric/tile_tree.hpp>
#include <graphdim/detail/search/query_list.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace graphdim::detail {

/// One thread's share of a search under a metric. A tile of queries descends the tree together.
class metric_worker {
 public:
  /// `from` holds the queries' rows. `node_labels` is null unless the job has components.
  metric_worker(const tile_tree& tree, const column_metric& metric, const point_block& from,
                const query_list& queries, const point_index* node_labels, const run_options& run)
      : tree_(tree),
        metric_(metric),
        kernels_(metric.kernels(run)),
        from_(from),
        queries_(queries),
        node_labels_(node_labels),
        coordinates_(tree.columns()),
        tile_{coordinates_.data(), tree.columns(), metric.periods().data()},
        lists_(tile_size, queries.job().k, tree.order().data()) {}

  /// Answers up to `tile_size` queries.
  void answer(std::size_t first, std::size_t count) {
    std::array<point_index, tile_size> rows{};
    limits_.fill(-1);  // no sum is within it, so a spare lane visits nothing
    for (std::size_t lane = 0; lane < count; ++lane) {
      asked_[lane] = queries_[first + lane];
      rows[lane] = asked_[lane].row;
      lists_[lane].clear();
      limits_[lane] = metric_.largest_sum(asked_[lane].radius);
    }
    fill_tile(from_, {rows.data(), count}, coordinates_.data());
    visit(tree_.root(), tile_column{});
    for (std::size_t lane = 0; lane < count; ++lane)
      queries_.job().answer(asked_[lane].name, lists_[lane].result());
  }

 private:
  /// One bit for each lane that passes. It has no branch to mispredict.
  static unsigned lanes_where(const auto& passes) {
    unsigned bits = 0;
    GRAPHDIM_UNROLL
    for (unsigned lane = 0; lane < tile_size; ++lane)
      bits |= static_cast<unsigned>(passes(lane)) << lane;
    return bits;
  }

  /// `bounds` has each query's sum to the node's box.
  void visit(const tile_tree::node& part, const tile_column& bounds) {
    unsigned open = lanes_where([&](unsigned lane) { return bounds[lane] <= limits_[lane]; });
    if (node_labels_)
      open &= lanes_where(
          [&](unsigned lane) { return asked_[lane].label != node_labels_[part.number]; });
    if (open == 0) return;
    if (part.is_leaf()) {
      for (; open != 0; open &= open - 1)
        scan(part.begin, static_cast<std::size_t>(std::countr_zero(open)));
      return;
    }
    const tile_tree::node children[] = {part.left(), part.right()};
    tile_column sums[2];
    kernels_.to_box(tile_, tree_.box(children[0]), sums[0]);
    kernels_.to_box(tile_, tree_.box(children[1]), sums[1]);
    const auto total = [&](std::size_t child) {
      return std::reduce(sums[child].begin(), sums[child].end());
    };
    const std::size_t nearer = total(0) <= total(1) ? 0 : 1;
    visit(children[nearer], sums[nearer]);
    visit(children[1 - nearer], sums[1 - nearer]);
  }

  void scan(std::size_t leaf, std::size_t lane) {
    tile_column sums;
    double& limit = limits_[lane];
    if (!kernels_.to_points(tile_, lane, tree_.tile(leaf), limit, sums)) return;
    unsigned near = lanes_where([&](unsigned i) { return sums[i] <= limit; });
    nearest_list& found = lists_[lane];
    for (near &= (1U << tree_.points_in(leaf)) - 1; near != 0; near &= near - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(near));
      const auto position = static_cast<point_index>(leaf * tile_size + i);
      if (queries_.job().label_of(position) != asked_[lane].label)
        found.add(position, metric_.length(sums[i]));
    }
    limit = std::min(limit, metric_.largest_sum(found.radius()));
  }

  tile_column limits_{};  ///< For each query, the largest sum that can still enter its list.
  const tile_tree& tree_;
  const column_metric& metric_;
  metric_kernels kernels_;
  const point_block& from_;
  const query_list& queries_;
  const point_index* node_labels_;
  std::array<search_query, tile_size> asked_{};
  buffer<tile_column> coordinates_;
  tile_queries tile_;
  nearest_lists lists_;
};

/// For Manhattan, Chebyshev and periodic distances.
class metric_searcher final : public searcher {
 public:
  /// Expects at least one point.
  metric_searcher(point_block points, column_metric metric, const run_options& run)
      : points_(std::move(points)), metric_(std::move(metric)), tree_(points_, run) {}

  std::span<const point_index> order() const override { return tree_.order(); }

  double distance(point_index a, point_index b) const override {
    return metric_.distance(points_, order()[a], order()[b]);
  }

  void search(const search_job& job, const run_options& run) const override {
    const buffer<point_index> outside =
        job.queries ? kd_order(*job.queries, run) : buffer<point_index>();
    const query_list queries(job, job.queries ? std::span<const point_index>(outside) : order());
    const buffer<point_index> labels =
        job.component ? tree_.label_nodes(job.component) : buffer<point_index>();
    const std::size_t tiles = std::clamp<std::size_t>(queries.size() / 2048, 4, 32);  // to a chunk
    parallel_chunks(queries.size(), tiles * tile_size, run, job.stage(), [&](loop_chunk share) {
      metric_worker worker(tree_, metric_, job.queries ? *job.queries : points_, queries,
                           labels.data(), run);
      for (std::size_t first = share.begin; first < share.end; first += tile_size)
        worker.answer(first, std::min(tile_size, share.end - first));
    });
  }

 private:
  point_block points_;
  column_metric metric_;
  tile_tree tree_;
};

}  // namespace graphdim::detail
