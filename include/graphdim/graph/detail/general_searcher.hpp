#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/detail/searcher.hpp>
#include <graphdim/points/distance.hpp>
#include <nanoflann.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The plain search, on nanoflann 1.4 and later. It shares no filter with the tuned ones.
class general_searcher final : public searcher {
 public:
  explicit general_searcher(point_block points)
      : cloud_(std::move(points)),
        order_(first_indices(cloud_.points.rows())),
        tree_(static_cast<int>(cloud_.points.columns()), cloud_) {}

  std::span<const point_index> order() const override { return order_; }

  double distance(point_index a, point_index b) const override {
    return measure(cloud_.points, a, b);
  }

  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    return search_all(cloud_.points, k, order_, run);
  }

  neighbor_graph query(const point_block& queries, std::size_t k,
                       const run_options& run) const override {
    return search_all(queries, k, {}, run);
  }

  void find_exits(const exit_search& exits, const run_options& run) const override {
    parallel_for(exits.from.size(), 256, run, "tree", [&](std::size_t i) {
      const point_index point = exits.from[i];
      double length = exits.radius(point);
      point_index nearest = no_point;
      search({this, &cloud_.points, point, exits.component, {&length, 1}, {&nearest, 1}});
      exits.record(point, length, nearest, length);
    });
  }

 private:
  /// nanoflann sees the points scaled to at most 1, so that no square overflows.
  struct cloud {
    explicit cloud(point_block block) : points(std::move(block)) {
      double largest = 0x1p-1000;
      for (std::size_t i = 0; i < points.rows(); ++i)
        for (std::size_t c = 0; c < points.columns(); ++c)
          largest = std::max(largest, std::abs(points(i, c)));
      scale = std::ldexp(0.5, -std::ilogb(largest));
    }
    std::size_t kdtree_get_point_count() const { return points.rows(); }
    double kdtree_get_pt(std::size_t i, std::size_t c) const { return points(i, c) * scale; }
    bool kdtree_get_bbox(auto&) const { return false; }

    point_block points;
    double scale;
  };

  /// A nanoflann result set that keeps exact distances, and widens its radius to catch ties.
  struct exact_list {
    using DistanceType = double;
    using IndexType = point_index;

    bool full() const { return true; }
    std::size_t size() const { return indices.size(); }
    void sort() {}
    double worstDist() const {
      const double radius = distances.back() * owner->cloud_.scale;
      return radius * radius * (1 + 1e-7) + 0x1p-60 * denormal_step() + 0x1p-1000;
    }
    bool addPoint(double, point_index index) {
      if (labels.empty() || labels[index] != labels[row])
        offer(distances, indices, owner->measure(*queries, row, index), index);
      return true;
    }
    /// A distance below the normal range is rounded to a multiple of 2^-1074.
    double denormal_step() const { return owner->cloud_.scale > 0x1p500 ? 1 : 0; }

    const general_searcher* owner;
    const point_block* queries;
    std::size_t row;
    std::span<const point_index> labels;  ///< Points with the query's label are skipped.
    std::span<double> distances;
    std::span<point_index> indices;
  };

  double measure(const point_block& from, std::size_t row, point_index other) const {
    return from.visit([&]<class Scalar>(matrix_view<Scalar> view) {
      return euclidean_distance(view.row(row), cloud_.points.as<Scalar>().row(other));
    });
  }

  neighbor_graph search_all(const point_block& queries, std::size_t k,
                            std::span<const point_index> labels, const run_options& run) const {
    neighbor_graph graph = empty_lists(queries.rows(), k);
    parallel_for(queries.rows(), 256, run, "neighbours", [&](std::size_t i) {
      search({this, &queries, i, labels, graph.distances_to_fill(i), graph.neighbors_to_fill(i)});
    });
    return graph;
  }

  void search(exact_list list) const {
    std::vector<double> query(cloud_.points.columns());
    // Moving a far query towards the points only shortens its distances.
    for (std::size_t c = 0; c < query.size(); ++c)
      query[c] = std::clamp((*list.queries)(list.row, c) * cloud_.scale, -0x1p400, 0x1p400);
    tree_.findNeighbors(list, query.data(), {});  // the defaults are exact in every version
  }

  cloud cloud_;
  std::vector<point_index> order_;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, cloud>, cloud> tree_;
};

}  // namespace graphdim::detail
