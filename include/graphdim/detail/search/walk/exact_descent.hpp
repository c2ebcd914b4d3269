#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/packet.hpp>
#include <graphdim/detail/search/nearest_list.hpp>
#include <graphdim/points/distance.hpp>
#include <span>

namespace graphdim::detail {

/// One query's search of the tree in exact distances alone. It takes over where float cannot tell
/// the candidates apart, as when a tight cluster looks at another from far away.
class exact_descent {
 public:
  /// The query is number `q` of the packet. Its coordinates lie `leaf_size` apart.
  exact_descent(const packet& queries, std::size_t q, const double* coordinates, double radius,
                nearest_list& found)
      : packet_(queries),
        tree_(*queries.tree),
        label_(queries.label[q]),
        radius_(radius),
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
  double distance_to_other() const { return euclidean_distance<double>(query_, other_); }

  /// Every step of the distance is monotone, so no point of a box is nearer than this. Only
  /// rescaled distances, which may round at another scale than the points', need a margin.
  double gap_to(std::size_t slot) {
    const std::size_t row = slot / tree_.fanout;
    for (std::size_t c = 0; c < tree_.columns; ++c) {
      const std::size_t low = 2 * c * tree_.fanout + slot % tree_.fanout;
      other_[c] =
          std::clamp(query_[c], tree_.boxes(row, low), tree_.boxes(row, low + tree_.fanout));
    }
    const double gap = distance_to_other();
    return is_safe_distance(gap) ? gap : gap * (1 - 0x1p-20);
  }

  void scan(std::size_t leaf) {
    for (std::size_t i = 0; i < tree_.points_in(leaf); ++i) {
      const auto position = static_cast<point_index>(leaf * leaf_size + i);
      if (packet_.label_of(position) == label_) continue;
      for (std::size_t c = 0; c < tree_.columns; ++c)
        other_[c] = tree_.blocks(leaf, c * leaf_size + i);
      found_.add(position, distance_to_other());
    }
  }

  const packet& packet_;
  const kd_tree& tree_;
  point_index label_;
  double radius_;
  nearest_list& found_;
  buffer<double> query_, other_;
};

}  // namespace graphdim::detail
