#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/function_ref.hpp>
#include <graphdim/detail/search/euclidean/packet.hpp>
#include <graphdim/detail/search/nearest_list.hpp>
#include <graphdim/points/distance.hpp>
#include <span>

namespace graphdim::detail {

/// One query's search of the tree in exact distances alone. It takes over where float cannot tell
/// the candidates apart, as when a tight cluster looks at another from far away.
class exact_descent {
 public:
  /// Writes the query's distances to up to `leaf_size` positions.
  using measurer = function_ref<void(std::span<const point_index>, double*)>;

  /// The query is number `q` of the packet. Its coordinates lie `leaf_size` apart.
  exact_descent(const packet& queries, std::size_t q, const double* coordinates, double radius,
                measurer measure, nearest_list& found)
      : packet_(queries),
        tree_(*queries.tree),
        label_(queries.label[q]),
        radius_(radius),
        measure_(measure),
        found_(found),
        query_(tree_.columns),
        other_(tree_.columns) {
    for (std::size_t c = 0; c < tree_.columns; ++c) query_[c] = coordinates[c * leaf_size];
  }

  [[gnu::noinline]] void visit(std::size_t height, std::size_t node) {
    if (height == 0) return scan(node);
    const std::size_t children = tree_.children_of(height, node);
    const std::size_t first_slot = tree_.levels[height - 1].first_slot + node * tree_.fanout;
    double gaps[leaf_size];
    keyed_index keys[leaf_size];
    keyed_index order[leaf_size];
    for (std::size_t child = 0; child < children; ++child) {
      gaps[child] = gap_to(first_slot + child);
      keys[child] = entry_of(length_key(gaps[child]), child);
    }
    sort_by_counting({keys, children}, order);
    for (const keyed_index entry : std::span(order, children)) {
      const std::size_t child = index_in(entry);
      if (packet_.slot_labels && packet_.slot_labels[first_slot + child] == label_) continue;
      if (gaps[child] <= std::min(radius_, found_.radius()))
        visit(height - 1, node * tree_.fanout + child);
    }
  }

 private:
  /// Every step of the distance is monotone, so no point of a box is nearer than this. Only
  /// rescaled distances, which may round at another scale than the points', need a margin.
  double gap_to(std::size_t slot) {
    tree_.boxes.visit([&, fanout = tree_.fanout](auto boxes) {
      const auto* low = &boxes.row(slot / fanout)[slot % fanout];
      for (std::size_t c = 0; c < query_.size(); ++c, low += 2 * fanout)
        other_[c] = std::min<double>(std::max<double>(query_[c], low[0]), low[fanout]);
    });
    const double gap = euclidean_distance<double>(query_, other_);
    return is_safe_distance(gap) ? gap : gap * (1 - 0x1p-20);
  }

  void scan(std::size_t leaf) {
    point_index positions[leaf_size];
    std::size_t count = 0;
    for (std::size_t i = 0; i < tree_.points_in(leaf); ++i) {
      positions[count] = static_cast<point_index>(leaf * leaf_size + i);
      count += packet_.label_of(positions[count]) == label_ ? 0 : 1;
    }
    double distances[leaf_size];
    measure_({positions, count}, distances);
    for (std::size_t i = 0; i < count; ++i) found_.add(positions[i], distances[i]);
  }

  const packet& packet_;
  const kd_tree& tree_;
  point_index label_;
  double radius_;
  measurer measure_;
  nearest_list& found_;
  buffer<double> query_, other_;
};

}  // namespace graphdim::detail
