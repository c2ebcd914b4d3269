// The sieve's two filters. A key is half the squared distance between two sketches, exact in
// integers: |a|^2 / 2 + |b|^2 / 2 - a . b.

class sieve_filter {
 public:
  explicit sieve_filter(sieve_packet& queries) : packet_(queries) {}

  /// A little below half the square, which covers the rounding of a gap summed in float.
  GRAPHDIM_ALWAYS_INLINE static ints key_of(floats square) { return truncate(square * 0.4999F); }
  const float* boxes(std::size_t row) const {
    return packet_.tree->boxes.as<float>().row(row).data();
  }
  const std::int32_t* limits(std::size_t slot) const {
    return packet_.slot_limits ? packet_.slot_limits + slot : nullptr;
  }
  void lower_slot_limit(std::size_t slot, std::size_t first_child, std::size_t children) const {
    if (const std::int32_t* below = limits(first_child))
      packet_.slot_limits[slot] = *std::max_element(below, below + children);
  }

  bool scan(std::size_t leaf, query_set visitors) const {
    if (leaf > packet_.last_leaf) return false;
    const std::size_t begin = leaf * leaf_size;
    const std::size_t count = packet_.tree->points_in(leaf);
    leaf_visit visit;
    for (; visitors != 0; visitors &= visitors - 1, ++visit.size) {
      visit.queries[visit.size] = first_of(visitors);
      visit.words[visit.size] = packet_.words[first_of(visitors)];
    }
    std::fill_n(visit.queries + visit.size, tile_height, 0);  // pads the last comparison
    std::fill_n(visit.words + visit.size, tile_height, visit.words[0]);
    for (std::size_t i = 0; i < leaf_size; i += lanes) {
      store(visit.query_limits + i, first_limits(load<ints>(&packet_.limit[i])));
      store(visit.point_limits + i, packet_.point_limits
                                        ? first_limits(load<ints>(packet_.point_limits + begin + i))
                                        : splat(-1));
    }
    for (std::size_t first = 0; first < count; first += stripe) {
      if (has_quad_products && packet_.rows->byte_step > 0) {
        compare_all<has_quad_products>(visit, begin, first);
        continue;
      }
      compare_all<false>(visit, begin, first);
    }

    std::uint64_t room[leaf_size + 1];
    bit_list passed(room);
    for (std::size_t i = 0; i < visit.size; ++i)
      passed.add(visit.queries[i] * leaf_size, ~visit.beyond[i] & first_queries(count));
    std::uint32_t pairs[most_survivors];
    survivor survivors[most_survivors];
    const std::size_t found = refine({pairs, passed.take(pairs)}, begin, survivors);
    if (found == 0) return false;
    packet_.on_survivors({survivors, found});
    if (packet_.slot_limits) {
      ints least = splat(no_limit);  // of the limits' complements
      for (std::size_t i = 0; i < leaf_size; i += lanes)
        least = lesser(least, ~load<ints>(packet_.point_limits + begin + i));
      packet_.slot_limits[leaf] = ~least_of_lanes(least);
    }
    return true;
  }

 private:
  /// The first three arrays are by visitor.
  struct leaf_visit {
    std::size_t size = 0;
    std::size_t queries[leaf_size + tile_height];
    const std::int32_t* words[leaf_size + tile_height];
    std::uint32_t beyond[leaf_size + tile_height];  ///< A bit for each point that is ruled out.
    alignas(cache_line) std::int32_t query_limits[leaf_size];
    alignas(cache_line) std::int32_t point_limits[leaf_size];
  };

  /// The same limits, for the keys of the first filter.
  GRAPHDIM_ALWAYS_INLINE ints first_limits(ints limits) const {
    const float step = packet_.rows->byte_step;
    if (step == 0) return limits;
    const floats length = square_root(to_floats(greater(limits, ints{})) * (2 / (step * step))) +
                          (packet_.rows->byte_error + packet_.query_rows->byte_error);
    return truncate(
        from_bits(lesser(bits_of(length * length * 0.5001F + 1), bits_of(splat(2e9F)))));
  }

  template <bool Bytes>
  GRAPHDIM_ALWAYS_INLINE void compare_all(leaf_visit& visit, std::size_t begin,
                                          std::size_t first) const {
    constexpr std::size_t short_tile = 4;
    std::size_t i = 0;
    if constexpr (tile_height > short_tile)
      for (; i + short_tile < visit.size; i += tile_height)
        compare<Bytes, tile_height>(visit, i, begin, first);
    for (; i < visit.size; i += short_tile) compare<Bytes, short_tile>(visit, i, begin, first);
  }

  /// Compares some visitors, from `visitor` on, with the stripe that starts at point `first` of the
  /// leaf at `begin`.
  template <bool Bytes, std::size_t Height>
  GRAPHDIM_ALWAYS_INLINE void compare(leaf_visit& visit, std::size_t visitor, std::size_t begin,
                                      std::size_t first) const {
    const sieve_rows& points = *packet_.rows;
    ints dots[Height][2];
    multiply_stripe<Bytes>(visit.words + visitor, &points.values[(begin + first) * points.words],
                           points.words, dots);
    const ints half_norms[] = {load<ints>(&points.half_norms[begin + first]),
                               load<ints>(&points.half_norms[begin + first + lanes])};
    const ints limits[] = {load<ints>(visit.point_limits + first),
                           load<ints>(visit.point_limits + first + lanes)};
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < Height; ++r) {
      const std::size_t q = visit.queries[visitor + r];
      const ints term = splat(packet_.term[q]);
      const ints limit = splat(visit.query_limits[q]);
      std::uint32_t beyond = first == 0 ? 0 : visit.beyond[visitor + r];
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < 2; ++v)
        beyond |= lanes_above(half_norms[v] + term - dots[r][v], greater(limits[v], limit))
                  << (first + v * lanes);
      visit.beyond[visitor + r] = beyond;
    }
  }

  /// Lists the pairs that also pass on all the columns, and returns their count.
  std::size_t refine(std::span<const std::uint32_t> pairs, std::size_t begin,
                     survivor* kept) const {
    const full_rows& points = *packet_.full_points;
    const full_rows& queries = *packet_.full_queries;
    const std::size_t words = points.words;
    const point_index* order = &packet_.tree->order[begin];
    std::size_t count = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const std::uint32_t pair = pairs[i];
      const std::uint32_t q = pair / leaf_size;
      const point_index a = packet_.row[q];
      const point_index b = order[pair % leaf_size];
      const std::int32_t* x = &queries.values[a * words];
      const std::int32_t* y = &points.values[b * words];
      const std::int32_t* later =
          &points.values[order[pairs[std::min(i + 2, pairs.size() - 1)] % leaf_size] * words];
      ints sum{};
      for (std::size_t w = 0; w < words; w += full_rows::multiple) {
        prefetch(later + w);
        ints part{};  // a sum of its own, so that no product waits for the one before
        GRAPHDIM_UNROLL
        for (std::size_t j = w; j < w + full_rows::multiple; j += lanes)
          part = add_pair_products(part, load<ints>(x + j), load<ints>(y + j));
        sum += part;
      }
      const auto position = static_cast<point_index>(begin + pair % leaf_size);
      const std::int32_t key =
          std::max(queries.half_norms[a] + points.half_norms[b] - sum_of_lanes(sum), 0);
      const std::int32_t point_limit = packet_.point_limits ? packet_.point_limits[position] : -1;
      kept[count] = {q, position, key};
      count += key <= std::max(point_limit, packet_.limit[q]) ? 1 : 0;
    }
    return count;
  }

  sieve_packet& packet_;
};

inline void sieve(sieve_packet& queries, std::size_t height, std::size_t node) {
  sieve_filter filter(queries);
  descend(filter, queries, height, node, queries.active);
}

/// `later` moved up by one lane, with the last lane of `earlier` in its first.
template <class Vector, std::size_t... Lane>
GRAPHDIM_ALWAYS_INLINE Vector moved_up(Vector earlier, Vector later, std::index_sequence<Lane...>) {
  if constexpr (lanes > 1) earlier = __builtin_shufflevector(earlier, later, (Lane + lanes - 1)...);
  return earlier;
}

/// Puts each offer into the sorted list that its `query` names, with no branch on where it belongs.
inline void insert_sorted(const shortlist_table& table, std::span<const survivor> offers) {
  const std::size_t length = table.length;
  const std::size_t capacity = table.capacity;
  std::int32_t* const limits = table.limits.data();
  for (const auto [list, position, key] : offers) {
    std::int32_t* const keys = table.keys(list);
    const ints new_key = splat(key);
    const ints new_position = splat(static_cast<std::int32_t>(position));
    ints earlier_keys{};
    ints earlier_positions{};
    for (std::size_t i = 0; i <= length; i += lanes) {
      const auto own_keys = load<ints>(keys + i);
      const auto own_positions = load<ints>(keys + capacity + i);
      const ints keys_before = moved_up(earlier_keys, own_keys, each_lane<>());
      const ints entering = keys_before > new_key
                                ? moved_up(earlier_positions, own_positions, each_lane<>())
                                : new_position;
      store(keys + i, lesser(own_keys, greater(keys_before, new_key)));
      store(keys + capacity + i, own_keys > new_key ? entering : own_positions);
      earlier_keys = own_keys;
      earlier_positions = own_positions;
    }
    limits[list] = std::min(limits[list], keys[length] - 1);
  }
}
