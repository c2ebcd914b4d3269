#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/searcher.hpp>
#include <graphdim/detail/search/sieve/sieve_plan.hpp>
#include <graphdim/detail/search/sieve/sieve_worker.hpp>
#include <optional>
#include <span>
#include <utility>

namespace graphdim::detail {

/// For many columns: 16-bit sketches rule out most pairs, and the rest are measured exactly.
class sieve_searcher final : public searcher {
 public:
  sieve_searcher(const point_block& points, sieve_plan plan, const kernel_set& kernels,
                 const run_options& run)
      : sketcher_(std::move(plan), kernels, run),
        own_{points, sketcher_.make(points, run)},
        kernels_(kernels) {}

  std::span<const point_index> order() const override { return tree().order; }

  double distance(point_index a, point_index b) const override {
    return exact_distances(own_.points, own_.points, kernels_)(tree().order[a], tree().order[b]);
  }

  void search(const search_job& job, const run_options& run) const override {
    std::optional<sketched_points> others;
    if (job.queries) others = {*job.queries, sketcher_.make(*job.queries, run)};
    const sketched_points& from = others ? *others : own_;
    const packet_queries queries(job, tree(), from.sketched.tree.order);
    // Sketches misorder a few points. With these to spare a second search is rare.
    const std::size_t length = job.k + 3 + job.k / 8;

    std::optional<shortlists> shared;
    if (!job.queries && !job.component && all_shortlists_fit(length))
      shared = shortlist_pairs(queries, length, run);
    const std::size_t grain = leaf_size * std::clamp<std::size_t>(queries.size() / 512, 1, 4);
    parallel_chunks(queries.size(), grain, run, shared ? "measuring" : job.stage(),
                    [&](loop_chunk share) {
                      sieve_worker worker(own_, from, sketcher_, queries, kernels_, length);
                      shortlists lists = shared ? *shared : shortlists(leaf_size, length, kernels_);
                      for (std::size_t first = share.begin; first < share.end; first += leaf_size) {
                        worker.load(first, std::min(leaf_size, share.end - first));
                        if (!shared) worker.shortlist(lists);
                        worker.answer(lists, shared ? first : 0);
                      }
                    });
  }

 private:
  const kd_tree& tree() const { return own_.sketched.tree; }

  /// Keeps the working memory under twice the input, plus 100 bytes a point and 16 MB.
  bool all_shortlists_fit(std::size_t length) const {
    const std::size_t bytes = shortlists::capacity(length) * sizeof(keyed_index) +
                              4 * (own_.sketched.rows.words + own_.sketched.full.words);
    constexpr std::size_t beyond_allowance = 48;  // a margin for a point's other arrays
    return bytes + beyond_allowance <= 2 * row_bytes(own_.points) + (1U << 24U) / tree().size;
  }

  /// Leaves to a group. Each thread gets several tasks in every round. A group that is too small
  /// for the tree to rule out whole nodes of it should fit the cache.
  std::size_t group_size(std::size_t threads) const {
    constexpr std::size_t cached_words = 1U << 17U;
    const std::size_t fanout = tree().fanout;
    std::size_t leaves = tree().leaves() / (8 * threads + 8);
    const std::size_t words = own_.sketched.rows.words + own_.sketched.full.words / 2;
    if (leaves < fanout * fanout) leaves = std::min(leaves, cached_words / (leaf_size * words));
    return std::max(fanout, std::bit_floor(leaves));
  }

  /// Sees each pair once. The leaves are cut into groups, and round r pairs group a with group
  /// a xor r: near groups meet first, and no two tasks of a round touch the same list.
  shortlists shortlist_pairs(const packet_queries& queries, std::size_t length,
                             const run_options& run) const {
    const std::size_t leaves = tree().leaves();
    const std::size_t group = group_size(thread_count(run));
    const std::size_t groups = (leaves + group - 1) / group;
    const std::size_t rounds = std::bit_ceil(groups);
    std::size_t height = 1;  // of the largest nodes that a group holds whole
    std::size_t node_leaves = tree().fanout;
    for (; node_leaves * tree().fanout <= group; ++height) node_leaves *= tree().fanout;

    shortlists lists(leaves * leaf_size, length, kernels_);
    for (std::size_t i = tree().size; i < leaves * leaf_size; ++i) lists.restart(i, -1);
    const buffer<std::int32_t> slot_limits(tree().slots(), no_limit - 1);
    for (std::size_t round = 0; round < rounds; ++round) {
      run_options part = run;
      part.on_progress = [&](const progress& within) {
        report_progress(run, within.stage, (real(round) + within.fraction) / real(rounds));
        return true;
      };
      parallel_for(groups, 1, part, "neighbours", [&](std::size_t own) {
        const std::size_t other = own ^ round;
        if (other > own) return;
        const std::size_t first_node = other * group / node_leaves;
        const std::size_t end_node =
            std::min(tree().levels[height].nodes, first_node + group / node_leaves);
        sieve_worker worker(own_, own_, sketcher_, queries, kernels_, length);
        for (std::size_t leaf = own * group; leaf < std::min(leaves, (own + 1) * group); ++leaf) {
          worker.load(leaf * leaf_size, tree().points_in(leaf));
          worker.shortlist_both(lists, slot_limits.data(), leaf, height, first_node, end_node,
                                round == 0);
        }
      });
    }
    return lists;
  }

  sketcher sketcher_;
  sketched_points own_;
  kernel_set kernels_;
};

}  // namespace graphdim::detail
