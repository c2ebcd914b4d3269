#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/kd_tree.hpp>
#include <graphdim/detail/search/metric/column_metric.hpp>
#include <graphdim/points/distance.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim::detail {

/// The children of a node. A column of their boxes, lows and highs, is as long as one of a leaf.
inline constexpr std::size_t node_size = leaf_size / 2;

// A *key* is a sum's bits as a float, with the number of its lane in the lowest. Keys are all
// different, and never order two sums wrongly unless they differ in those bits alone.
inline constexpr std::int32_t lane_bits = leaf_size - 1;
inline constexpr auto lane_numbers = [] {
  std::array<std::int32_t, leaf_size> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}();

struct single_query {
  const double* point;
  std::size_t columns;
  const double* periods;
  double key_scale;            ///< Brings the usual sum near 1, and so into the range of a float.
  double limit = 0;            ///< The largest sum that is still of use.
  std::int32_t limit_key = 0;  ///< No such sum has a larger key.
};

/// The points of a leaf, or the children of a node, that are within the limit.
struct ranked_lanes {
  alignas(cache_line) double sums[leaf_size];  ///< By lane.
  std::int32_t keys[leaf_size];                ///< Rising.
  int count;
};

struct single_kernels {
  /// For the first `filled` lanes of one row of the tree's `blocks` or `boxes`.
  using kernel = void (*)(const single_query&, const point_block& blocks, std::size_t row,
                          std::size_t filled, ranked_lanes&);
  kernel rank_points, rank_boxes;
};

}  // namespace graphdim::detail

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/search/single/single_kernels.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// Answers one query at a time, under any norm, and allocates nothing. It has no filter: its sums
/// are those of `euclidean_distance` or of the `column_metric`, bit for bit, and the sum to a box
/// is never above that to a point in it.
class single_searcher {
 public:
  /// Expects at least one point. `periods` are as for `column_metric::periodic`.
  template <column_norm Norm, bool Periodic>
  static single_searcher make(const point_block& points, const std::vector<double>& periods,
                              const run_options& run) {
    single_searcher made(points, run);
    made.kernels_ = points.is_float()
                        ? GRAPHDIM_KERNEL(run, single_kernels_of<Norm, Periodic, float>)
                        : GRAPHDIM_KERNEL(run, single_kernels_of<Norm, Periodic, double>);
    made.periods_ = periods;
    made.squares_ = Norm == column_norm::euclidean;
    const double scale =
        Norm == column_norm::hamming ? 1 : std::clamp(made.tree_.scale, 0x1p-500, 0x1p500);
    made.key_scale_ = made.squares_ ? scale * scale : scale;
    return made;
  }

  /// The row at each position.
  std::span<const point_index> order() const { return tree_.order; }

  /// Calls `found.add(position, distance)` for every point within `found.radius()`, which may
  /// shrink meanwhile, and for a few just beyond it. Near points tend to come first.
  template <class Found>
  void search(std::span<const double> point, Found& found) const {
    single_query query{point.data(), point.size(), periods_.data(), key_scale_};
    set_limit(query, found.radius());
    visit(query, tree_.height, 0, found);
  }

 private:
  single_searcher(const point_block& points, const run_options& run)
      : tree_(points, node_size, run) {}

  void set_limit(single_query& query, double radius) const {
    query.limit = radius;
    if (squares_) {
      // Several squares can round to one root, and those outside the safe range say nothing.
      const double square = std::max(radius * radius * (1 + 0x1p-50), 0x1p-890);
      query.limit = square < 0x1p990 ? square : unbounded;
    }
    query.limit_key =
        std::bit_cast<std::int32_t>(static_cast<float>(query.limit * key_scale_)) | lane_bits;
  }

  template <class Found>
  void visit(single_query& query, std::size_t height, std::size_t node, Found& found) const {
    ranked_lanes children;
    kernels_.rank_boxes(query, tree_.boxes, tree_.levels[height - 1].first_slot / node_size + node,
                        tree_.children_of(height, node), children);
    for (int i = 0; i < children.count && children.keys[i] <= query.limit_key; ++i) {
      const std::size_t child = node * node_size + lane_of(children.keys[i]);
      height > 1 ? visit(query, height - 1, child, found) : scan(query, child, found);
    }
  }

  template <class Found>
  void scan(single_query& query, std::size_t leaf, Found& found) const {
    ranked_lanes points;
    kernels_.rank_points(query, tree_.blocks, leaf, tree_.points_in(leaf), points);
    for (int i = 0; i < points.count && points.keys[i] <= query.limit_key; ++i) {
      const std::size_t lane = lane_of(points.keys[i]);
      const auto position = static_cast<point_index>(leaf * leaf_size + lane);
      const double sum = points.sums[lane];
      if (!squares_) {
        found.add(position, sum);
      } else if (is_safe_sum(sum) || !periods_.empty()) {
        found.add(position, std::sqrt(sum));
      } else {
        found.add(position, unsafe_distance(query, position));
      }
      set_limit(query, found.radius());
    }
  }

  /// For a copy of the query, or a point whose squares overflow or vanish.
  [[gnu::noinline]] double unsafe_distance(const single_query& query, std::size_t position) const {
    const auto coordinate = [&](std::size_t c) {
      return tree_.blocks(position / leaf_size, c * leaf_size + position % leaf_size);
    };
    std::size_t equal = 0;
    while (equal < query.columns && coordinate(equal) == query.point[equal]) ++equal;
    if (equal == query.columns) return 0;
    std::vector<double> point(query.columns);
    for (std::size_t c = 0; c < point.size(); ++c) point[c] = coordinate(c);
    return euclidean_distance<double>({query.point, query.columns}, point);
  }

  static std::size_t lane_of(std::int32_t key) { return static_cast<std::size_t>(key & lane_bits); }

  kd_tree tree_;
  single_kernels kernels_{};
  std::vector<double> periods_;
  bool squares_ = false;
  double key_scale_ = 1;
};

}  // namespace graphdim::detail
