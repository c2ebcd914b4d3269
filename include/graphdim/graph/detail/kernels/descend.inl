// The way of a packet through the tree, for both filters. The children of a node lie in the vector
// lanes, so a query that has no business in a node costs nothing there.

inline constexpr std::size_t fanout = std::max<std::size_t>(lanes, 8);

GRAPHDIM_INLINE std::size_t first_of(query_set queries) {
  return static_cast<std::size_t>(std::countr_zero(queries));
}

/// How far each query is from each child of one node.
class node_gaps {
 public:
  template <class Filter>
  GRAPHDIM_INLINE node_gaps(Filter& filter, const packet& queries, std::size_t first_slot,
                            query_set active) {
    const std::size_t columns = queries.tree->columns;
    const float* boxes = filter.boxes(first_slot / fanout);
    for (std::size_t part = 0; part < fanout; part += lanes) {
      floats total{};
      for (query_set rest = active; rest != 0; rest &= rest - 1) {
        const std::size_t q = first_of(rest);
        const float* query = &queries.coordinates[q * columns];
        floats sum{};
        for (std::size_t c = 0; c < columns; ++c) {
          const ints below = bits_of(load<floats>(boxes + 2 * c * fanout + part) - query[c]);
          const ints above = bits_of(query[c] - load<floats>(boxes + (2 * c + 1) * fanout + part));
          const floats gap = from_bits(greater(greater(below, above), ints{}));
          sum = multiply_add(gap, gap, sum);
        }
        total += sum;
        ints key = Filter::key_of(sum);
        if (queries.slot_labels) {
          const auto labels = load<ints>(queries.slot_labels + first_slot + part);
          key =
              labels == splat(static_cast<std::int32_t>(queries.label[q])) ? splat(no_limit) : key;
        }
        store(keys_[q] + part, key);
      }
      store(totals_ + part, total);
    }
  }

  /// For each child, the queries whose limit reaches it, or that its own limit reaches.
  void find_visitors(const packet& queries, query_set active, const std::int32_t* child_limits,
                     query_set* visitors) const {
    for (std::size_t part = 0; part < fanout; part += lanes) {
      const ints own_limit = child_limits ? load<ints>(child_limits + part) : splat(-1);
      ints sets{};
      for (query_set rest = active; rest != 0; rest &= rest - 1) {
        const std::size_t q = first_of(rest);
        const ints limit = greater(own_limit, splat(queries.limit[q]));
        sets |= load<ints>(keys_[q] + part) > limit ? ints{}
                                                    : splat(static_cast<std::int32_t>(1U << q));
      }
      store(visitors + part, sets);
    }
  }

  /// Lists the children that have visitors, nearest first. Returns how many there are.
  std::size_t rank_children(const query_set* visitors, std::size_t children,
                            std::int32_t* order) const {
    constexpr auto low_bits = static_cast<std::int32_t>(fanout - 1);
    std::int32_t keys[fanout];
    std::size_t count = 0;
    for (std::size_t child = 0; child < children; ++child) {
      keys[count] = (totals_[child] & ~low_bits) | static_cast<std::int32_t>(child);
      count += visitors[child] != 0 ? 1 : 0;
    }
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t rank = 0;
      for (std::size_t j = 0; j < count; ++j) rank += keys[j] < keys[i] ? 1 : 0;
      order[rank] = keys[i] & low_bits;
    }
    return count;
  }

  std::size_t nearest_child(std::size_t query, std::size_t children) const {
    return static_cast<std::size_t>(std::min_element(keys_[query], keys_[query] + children) -
                                    keys_[query]);
  }

 private:
  std::int32_t keys_[leaf_size][fanout];
  std::int32_t totals_[fanout];
};

/// Has the filter scan each leaf below the node for the queries that may have a neighbour there.
/// Returns whether any limit may have fallen.
template <class Filter>
bool descend(Filter& filter, const packet& queries, std::size_t height, std::size_t node,
             query_set active) {
  const kd_tree& tree = *queries.tree;
  const std::size_t first_slot = tree.levels[height - 1].first_slot + node * fanout;
  const std::size_t children = tree.children_of(height, node);
  const node_gaps gaps(filter, queries, first_slot, active);
  query_set visitors[fanout];
  gaps.find_visitors(queries, active, filter.limits(first_slot), visitors);
  std::int32_t order[fanout];
  const std::size_t wanted = gaps.rank_children(visitors, children, order);

  // No one order suits scattered queries, so each first visits its own nearest child.
  query_set early[fanout] = {};
  for (query_set rest = queries.scattered ? active : 0; rest != 0; rest &= rest - 1)
    early[gaps.nearest_child(first_of(rest), children)] |= 1U << first_of(rest);

  bool any_fell = false;
  for (int pass = queries.scattered ? 0 : 1; pass < 2; ++pass) {
    for (std::size_t i = 0; i < wanted; ++i) {
      const auto child = static_cast<std::size_t>(order[i]);
      const query_set visiting = visitors[child] & (pass == 0 ? early[child] : ~early[child]);
      if (visiting == 0) continue;
      const std::size_t below = node * fanout + child;
      if (!(height == 1 ? filter.scan(below, visiting)
                        : descend(filter, queries, height - 1, below, visiting)))
        continue;
      any_fell = true;
      gaps.find_visitors(queries, active, filter.limits(first_slot), visitors);
    }
  }
  if (any_fell)
    filter.lower_slot_limit(tree.levels[height].first_slot + node, first_slot, children);
  return any_fell;
}
