// The one descent of a packet through the tree, for both filters. The children of a node lie in the
// vector lanes, and the queries that go down to a child are its *visitors*. A `Filter` has
//
//   key_of(square)           a key that no point at that squared gap falls below
//   boxes(row)               a row of the tree's boxes, in float
//   scan(leaf, visitors)     looks at a leaf's points; true if a limit may have fallen
//   limits(slot)             the largest limit of the points below each slot from this one on, or
//                            null if a pair counts for its query only
//   lower_slot_limit(...)    brings a slot's limit up to date with those of its children

inline constexpr std::size_t fanout = std::max<std::size_t>(lanes, 8);

/// Queries that share one pass over some boxes or points: as many as the registers have sums for.
inline constexpr std::size_t at_once = lanes >= 8 ? 2 : 1;
using query_batch = std::array<std::size_t, at_once>;

/// Takes the first queries out of a set that is not empty. The last is repeated if they run out.
GRAPHDIM_ALWAYS_INLINE query_batch take_next(query_set& queries) {
  query_batch batch{};
  GRAPHDIM_UNROLL
  for (std::size_t j = 0; j < at_once; ++j) {
    batch[j] = j == 0 || queries != 0 ? first_of(queries) : batch[0];
    queries &= queries - 1;
  }
  return batch;
}

/// How far each query is from each child of one node.
class node_gaps {
 public:
  template <class Filter>
  GRAPHDIM_ALWAYS_INLINE node_gaps(Filter& filter, const packet& queries, std::size_t first_slot,
                                   query_set active) {
    const std::size_t columns = queries.tree->columns;
    const float* boxes = filter.boxes(first_slot / fanout);
    for (std::size_t part = 0; part < fanout; part += lanes) {
      floats total{};
      for (query_set rest = active; rest != 0;) {
        const query_batch batch = take_next(rest);
        floats sums[at_once] = {};
        for (std::size_t c = 0; c < columns; ++c) {
          const auto lows = load<floats>(boxes + 2 * c * fanout + part);
          const auto highs = load<floats>(boxes + (2 * c + 1) * fanout + part);
          GRAPHDIM_UNROLL
          for (std::size_t j = 0; j < at_once; ++j) {
            const float x = queries.coordinates[batch[j] * columns + c];
            const floats gap =
                from_bits(greater(greater(bits_of(lows - x), bits_of(x - highs)), ints{}));
            sums[j] = multiply_add(gap, gap, sums[j]);
          }
        }
        GRAPHDIM_UNROLL
        for (std::size_t j = 0; j < at_once; ++j) {
          total += sums[j];
          ints key = Filter::key_of(sums[j]);
          if (queries.slot_labels) {
            const auto own = static_cast<std::int32_t>(queries.label[batch[j]]);
            key =
                load<ints>(queries.slot_labels + first_slot + part) == own ? splat(no_limit) : key;
          }
          store(keys_[batch[j]] + part, key);
        }
      }
      store(totals_ + part, total);
    }
  }

  /// Drops a child's visitors whose gap is beyond both their own limit and the child's.
  GRAPHDIM_ALWAYS_INLINE void thin(query_set* visitors, const packet& queries,
                                   const std::int32_t* child_limits) const {
    query_set active = 0;
    GRAPHDIM_UNROLL
    for (std::size_t child = 0; child < fanout; ++child) active |= visitors[child];
    for (std::size_t part = 0; part < fanout; part += lanes) {
      ints sets{};
      for (query_set rest = active; rest != 0; rest &= rest - 1) {
        const std::size_t q = first_of(rest);
        ints limit = splat(queries.limit[q]);
        if (child_limits) limit = greater(limit, load<ints>(child_limits + part));
        sets |= load<ints>(keys_[q] + part) > limit ? ints{} : splat(single_bits[q]);
      }
      store(visitors + part, sets & load<ints>(visitors + part));
    }
  }

  /// Of the children that have visitors, the nearest to the queries as a whole; else `fanout`.
  std::size_t next_child(const query_set* visitors) const {
    // One minimum decides: the lowest bits name the child.
    constexpr auto child_bits = static_cast<std::int32_t>(fanout - 1);
    constexpr std::int32_t longest = no_limit - 2 * child_bits - 1;
    ints best = splat(no_limit);
    GRAPHDIM_UNROLL
    for (std::size_t part = 0; part < fanout; part += lanes) {
      const ints gap = lesser(load<ints>(totals_ + part) & no_limit & ~child_bits, splat(longest));
      best = load<ints>(visitors + part) == 0
                 ? best
                 : lesser(best, gap | load<ints>(query_numbers.data() + part));
    }
    const std::int32_t least = least_of_lanes(best);
    return least == no_limit ? fanout : static_cast<std::size_t>(least & child_bits);
  }

  std::size_t nearest_child(std::size_t query, std::size_t children) const {
    return static_cast<std::size_t>(std::min_element(keys_[query], keys_[query] + children) -
                                    keys_[query]);
  }

 private:
  std::int32_t keys_[leaf_size][fanout];
  std::uint32_t
      totals_[fanout];  ///< The bits of each child's squared gaps, summed over the queries.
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
  for (std::size_t child = 0; child < fanout; ++child)
    visitors[child] = child < children ? active : 0;

  // No one order suits scattered queries, so each first visits its own nearest child.
  query_set early[fanout] = {};
  for (query_set rest = queries.scattered ? active : 0; rest != 0; rest &= rest - 1)
    early[gaps.nearest_child(first_of(rest), children)] |= 1U << first_of(rest);

  bool any_fell = false;
  for (bool fell = true;; any_fell |= fell) {
    if (fell) gaps.thin(visitors, queries, filter.limits(first_slot));
    std::size_t child = queries.scattered ? gaps.next_child(early) : fanout;
    const query_set allowed = child < fanout ? std::exchange(early[child], 0) : ~query_set{0};
    if (child == fanout) child = gaps.next_child(visitors);
    if (child == fanout) break;
    const query_set visiting = visitors[child] & allowed;
    visitors[child] &= ~visiting;
    const std::size_t below = node * fanout + child;
    fell = visiting != 0 && (height == 1 ? filter.scan(below, visiting)
                                         : descend(filter, queries, height - 1, below, visiting));
  }
  if (any_fell)
    filter.lower_slot_limit(tree.levels[height].first_slot + node, first_slot, children);
  return any_fell;
}
