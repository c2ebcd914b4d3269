#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/graph/detail/searcher.hpp>
#include <graphdim/graph/detail/sketch.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// For many columns: 16-bit sketches rule out most pairs, and the rest are measured exactly.
class sieve_searcher final : public searcher {
 public:
  sieve_searcher(point_block points, sketcher maker, const kernel_set& kernels,
                 const run_options& run)
      : points_(std::move(points)),
        sketcher_(std::move(maker)),
        sketch_(sketcher_.make(points_, run)),
        error_(sketcher_.error(points_)),
        kernels_(kernels),
        no_limits_(sketch_.tree.rows.rows(), -1) {}

  std::span<const point_index> order() const override { return sketch_.tree.order; }

  double distance(point_index a, point_index b) const override {
    return measure(points_, order()[a], order()[b]);
  }

  /// Each pair is seen once. The points are cut into 2^g groups, and round r pairs group a with
  /// group a xor r: near groups meet first, and no two tasks of a round touch the same list.
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    const kd_tree& tree = sketch_.tree;
    neighbor_graph graph = empty_lists(tree.size, k);
    const buffer<std::int32_t> point_limits(no_limits_.size(), limit(unbounded));
    const buffer<std::int32_t> node_limits(tree.nodes(), limit(unbounded));
    const std::vector<kd_node> groups = cut_into_groups(thread_count(run));
    for (std::size_t round = 0; round < groups.size(); ++round) {
      run_options part = run;
      part.on_progress = [&](const progress& within) {
        report(run, within.stage, (real(round) + within.fraction) / real(groups.size()));
        return true;
      };
      parallel_for(groups.size(), 1, part, "neighbours", [&](std::size_t a) {
        if (a > (a ^ round)) return;
        sieve_packet packet = new_packet();
        packet.point_limits = point_limits.data();
        packet.node_limits = node_limits.data();
        compare_groups(packet, groups[a], groups[a ^ round], point_limits, graph);
      });
    }
    return graph;
  }

  neighbor_graph query(const point_block& queries, std::size_t k,
                       const run_options& run) const override {
    neighbor_graph graph = empty_lists(queries.rows(), k);
    const sketch asked = sketcher_.make(queries, run);
    parallel_chunks(queries.rows(), sieve_leaf, run, "neighbours", [&](chunk share) {
      sieve_packet packet = new_packet();
      const std::size_t count = share.end - share.begin;
      for (std::size_t lane = 0; lane < count; ++lane)
        load(packet, lane, asked, share.begin + lane, limit(unbounded));
      sift(packet, sketch_.tree.root, [&](const survivor& pair) {
        if (pair.key > packet.limit[pair.lane]) return;
        const point_index row = asked.tree.order[share.begin + pair.lane];
        const point_index other = order()[pair.position];
        enter(graph, row, other, measure(queries, row, other), packet.limit[pair.lane]);
      });
    });
    return graph;
  }

  void find_exits(const exit_search& exits, const run_options& run) const override {
    const buffer<point_index> of_node(sketch_.tree.nodes());
    label_nodes(sketch_.tree, sketch_.tree.root, exits.component.data(), of_node.data());
    parallel_chunks(exits.from.size(), sieve_leaf, run, "tree", [&](chunk share) {
      const auto from = exits.from.subspan(share.begin, share.end - share.begin);
      sieve_packet packet = new_packet();
      packet.labels.of_node = of_node.data();
      std::array<nearest_exit, sieve_leaf> nearest;
      for (std::size_t lane = 0; lane < from.size(); ++lane) {
        nearest[lane].distance = exits.radius(from[lane]);
        packet.label[lane] = exits.component[from[lane]];
        load(packet, lane, sketch_, from[lane], limit(nearest[lane].distance));
      }
      sift(packet, sketch_.tree.root, [&](const survivor& pair) {
        const point_index label = packet.label[pair.lane];
        if (pair.key > packet.limit[pair.lane] || exits.component[pair.position] == label) return;
        nearest_exit& best = nearest[pair.lane];
        if (!offer({&best.distance, 1}, {&best.row, 1}, distance(from[pair.lane], pair.position),
                   order()[pair.position]))
          return;
        best.position = pair.position;
        packet.limit[pair.lane] = limit(best.distance);
      });
      for (std::size_t lane = 0; lane < from.size(); ++lane)
        exits.record(from[lane], nearest[lane].distance, nearest[lane].position,
                     nearest[lane].distance);
    });
  }

 private:
  struct nearest_exit {
    double distance = unbounded;
    point_index row = no_point;
    point_index position = no_point;
  };

  std::int32_t limit(double distance) const { return sketcher_.limit(distance, error_); }

  double measure(const point_block& from, point_index row, point_index other) const {
    double distance = 0;
    kernels_.measure(from, row, points_, {&other, 1}, &distance);
    return distance;
  }

  void enter(neighbor_graph& graph, point_index row, point_index other, double distance,
             std::int32_t& row_limit) const {
    if (offer(graph.distances_to_fill(row), graph.neighbors_to_fill(row), distance, other))
      row_limit = limit(graph.distances(row).back());
  }

  std::vector<kd_node> cut_into_groups(std::size_t threads) const {
    std::vector<kd_node> groups{sketch_.tree.root};
    while (groups[0].leaves >= (groups.size() < 16 * threads ? 16 : 128))
      groups = children_of(groups);
    return groups;
  }

  void compare_groups(sieve_packet& packet, kd_node own, kd_node others,
                      const buffer<std::int32_t>& limits, neighbor_graph& graph) const {
    const kd_tree& tree = sketch_.tree;
    for (std::size_t first = tree.begin(own); first < tree.end(own); first += sieve_leaf) {
      const std::size_t count = std::min(sieve_leaf, tree.size - first);
      packet.limit.fill(-1);
      for (std::size_t lane = 0; lane < count; ++lane)
        load(packet, lane, sketch_, first + lane, limits[first + lane]);
      if (own.id == others.id) packet.last_leaf = static_cast<std::uint32_t>(first / sieve_leaf);
      sift(packet, others, [&](const survivor& pair) {
        const std::size_t self = first + pair.lane;
        if (pair.lane >= count || (own.id == others.id && pair.position >= self)) return;
        if (pair.key > std::max(limits[self], limits[pair.position])) return;
        const point_index row = tree.order[self];
        const point_index other = tree.order[pair.position];
        const double length = measure(points_, row, other);
        if (pair.key <= limits[self]) enter(graph, row, other, length, limits[self]);
        if (pair.key <= limits[pair.position])
          enter(graph, other, row, length, limits[pair.position]);
        packet.limit[pair.lane] = limits[self];
      });
    }
  }

  sieve_packet new_packet() const {
    sieve_packet packet;
    packet.tree = &sketch_.tree;
    packet.rows = &sketch_.rows;
    packet.point_limits = no_limits_.data();
    packet.queries = buffer<std::int32_t>(sieve_leaf * sketch_.rows.words, 0);
    packet.leading = buffer<float>(sieve_leaf * sketch_.tree.columns, 0);
    packet.limit.fill(-1);  // an unused lane is at the origin, so its keys are not negative
    return packet;
  }

  void load(sieve_packet& packet, std::size_t lane, const sketch& from, std::size_t position,
            std::int32_t lane_limit) const {
    const std::size_t words = from.rows.words;
    const std::size_t tile = 2 * kernels_.lanes;
    std::int32_t* to = &packet.queries[(lane & ~(tile - 1)) * words + (lane & (tile - 1))];
    const std::int32_t* row = &from.rows.values[position * words];
    for (std::size_t w = 0; w < words; ++w) to[w * tile] = row[w];
    const auto leading = from.tree.rows.as<float>().row(position);
    for (std::size_t c = 0; c < leading.size(); ++c)
      packet.leading[c * sieve_leaf + lane] = leading[c];
    packet.half_norm[lane] = from.rows.half_norms[position];
    packet.limit[lane] = lane_limit;
  }

  void sift(sieve_packet& packet, kd_node node, const auto& consider) const {
    packet.on_survivors = [&](std::span<const survivor> pairs) {
      for (const survivor& pair : pairs)
        if (pair.position < sketch_.tree.size) consider(pair);
    };
    kernels_.sieve(packet, node);
  }

  point_block points_;
  sketcher sketcher_;
  sketch sketch_;
  double error_;
  kernel_set kernels_;
  buffer<std::int32_t> no_limits_;
};

}  // namespace graphdim::detail
