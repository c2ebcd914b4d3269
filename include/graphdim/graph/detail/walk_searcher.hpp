#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <graphdim/graph/detail/packet_search.hpp>
#include <graphdim/graph/detail/searcher.hpp>
#include <graphdim/points/distance.hpp>
#include <optional>
#include <vector>

namespace graphdim::detail {

/// For few columns, or few points: packets of nearby queries walk a kd-tree.
class walk_searcher final : public searcher {
 public:
  walk_searcher(const point_block& points, const kernel_set& kernels, const run_options& run)
      : tree_(points, walk_leaf, run), kernels_(kernels) {}

  std::span<const point_index> order() const override { return tree_.order; }

  double distance(point_index a, point_index b) const override {
    return tree_.rows.visit(
        [&](auto rows) { return euclidean_distance(rows.row(a), rows.row(b)); });
  }

  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    neighbor_graph graph(tree_.size, k);
    const auto ask = [&](point_index i) {
      prefetch_list(graph, tree_.order[i]);
      return request{{i, i}, i};
    };
    search(tree_.rows, tree_.size, k, {}, run, ask, [&](const query_type& asked, found answer) {
      write(graph, tree_.order[asked.row], answer);
    });
    return graph;
  }

  position_lists lists(std::size_t k, const run_options& run) const override {
    position_lists result{k, buffer<point_index>(tree_.size * k)};
    search(
        tree_.rows, tree_.size, k, {}, run, [](point_index i) { return request{{i, i}, i}; },
        [&](const query_type& asked, found answer) {
          std::ranges::copy(answer.positions, &result.entries[asked.row * k]);
        });
    return result;
  }

  neighbor_graph query(const point_block& queries, std::size_t k,
                       const run_options& run) const override {
    neighbor_graph graph(queries.rows(), k);
    const kd_tree sorted(queries, walk_leaf, run);
    // Queries in one packet can lie far apart, so each needs a radius before the walk starts.
    const auto ask = [&](point_index i) {
      const kd_node home = sorted.rows.visit([&](auto rows) { return home_of(rows.row(i), k); });
      return request{{i, no_point, radius_within(home, sorted.rows, i, k)}, tree_.begin(home)};
    };
    search(sorted.rows, sorted.size, k, {}, run, ask, [&](const query_type& asked, found answer) {
      write(graph, sorted.order[asked.row], answer);
    });
    return graph;
  }

  void find_exits(const exit_search& exits, const run_options& run) const override {
    const buffer<point_index> of_node(tree_.nodes());
    label_nodes(tree_, tree_.root, exits.component.data(), of_node.data());
    const auto ask = [&](point_index i) {
      const point_index point = exits.from[i];
      return request{{point, exits.component[point], exits.radius(point)}, point};
    };
    search(tree_.rows, exits.from.size(), 1, {exits.component.data(), of_node.data()}, run, ask,
           [&](const query_type& asked, found answer) {
             if (answer.positions.empty())
               return exits.record(asked.row, asked.radius, no_point, 0);
             exits.record(asked.row, asked.radius, answer.positions[0], answer.distances[0]);
           });
  }

  /// The share of the points that a packet looks at, from a few trials.
  double share_scanned(std::size_t k) const {
    constexpr std::size_t trials = 12;
    packet_search packet(tree_, tree_.rows, k, {}, kernels_);
    for (std::size_t trial = 0; trial < trials; ++trial) {
      const std::size_t home = (2 * trial + 1) * tree_.root.leaves / (2 * trials) * walk_leaf;
      std::vector<query_type> queries;
      for (auto i = static_cast<point_index>(home); i < std::min(tree_.size, home + kernels_.lanes);
           ++i)
        queries.push_back({i, i});
      packet.run(queries, home);
    }
    return real(packet.leaves_scanned()) / real(trials * tree_.root.leaves);
  }

 private:
  using query_type = packet_search::query;
  using found = packet_search::found;
  struct request {
    query_type query;
    std::size_t home;
  };

  void search(const point_block& queries, std::size_t count, std::size_t k, kd_labels labels,
              const run_options& run, const std::function<request(point_index)>& ask,
              const std::function<void(const query_type&, found)>& answer) const {
    const std::size_t grain =
        walk_leaf * std::clamp<std::size_t>(2048 / (k + 8) / tree_.columns, 4, 64);
    parallel_chunks(count, grain, run, labels.of_point ? "tree" : "neighbours", [&](chunk share) {
      packet_search packet(tree_, queries, k, labels, kernels_);
      std::array<query_type, max_lanes> asked;
      for (std::size_t first = share.begin; first < share.end; first += kernels_.lanes) {
        const std::size_t lanes = std::min(kernels_.lanes, share.end - first);
        std::size_t home = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          const request next = ask(static_cast<point_index>(first + lane));
          asked[lane] = next.query;
          if (lane == lanes / 2) home = next.home;
        }
        packet.run({asked.data(), lanes}, home);
        for (std::size_t lane = 0; lane < lanes; ++lane) answer(asked[lane], packet.nearest(lane));
      }
    });
  }

  static void prefetch_list(const neighbor_graph& graph, std::size_t row) {
    prefetch(graph.neighbors(row));
    prefetch(graph.distances(row));
  }

  void write(neighbor_graph& graph, std::size_t row, found answer) const {
    point_index* neighbors = graph.neighbors_to_fill(row).data();
    double* distances = graph.distances_to_fill(row).data();
    for (std::size_t j = 0; j < answer.positions.size(); ++j) {
      neighbors[j] = tree_.order[answer.positions[j]];
      distances[j] = answer.distances[j];
    }
  }

  /// A small node near `point` that holds at least k points.
  template <class Scalar>
  kd_node home_of(std::span<const Scalar> point, std::size_t k) const {
    const auto gap = [&](kd_node node) {
      const auto box = tree_.boxes.as<Scalar>().row(node.id);
      double sum = 0;
      for (std::size_t c = 0; c < point.size(); ++c)
        sum += std::max({box[c] - point[c], point[c] - box[point.size() + c], Scalar{0}});
      return sum;
    };
    kd_node node = tree_.root;
    while (node.leaves > 1) {
      const kd_node child = gap(node.left()) < gap(node.right()) ? node.left() : node.right();
      if (tree_.end(child) - tree_.begin(child) < k) break;
      node = child;
    }
    return node;
  }

  /// The distance within which a query has k of the node's points.
  double radius_within(kd_node node, const point_block& queries, std::size_t row,
                       std::size_t k) const {
    std::vector<point_index> positions(tree_.end(node) - tree_.begin(node));
    std::iota(positions.begin(), positions.end(), static_cast<point_index>(tree_.begin(node)));
    std::vector<double> distances(positions.size());
    kernels_.measure(queries, row, tree_.rows, positions, distances.data());
    std::nth_element(distances.data(), &distances[k - 1], distances.data() + distances.size());
    return distances[k - 1];
  }

  kd_tree tree_;
  kernel_set kernels_;
};

}  // namespace graphdim::detail
