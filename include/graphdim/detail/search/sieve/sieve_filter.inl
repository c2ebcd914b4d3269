// The sieve's 16-bit filter. A key is half the squared distance between two sketches, exact in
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
    std::uint32_t queries[leaf_size + queries_at_once];
    std::size_t count = 0;
    for (; visitors != 0; visitors &= visitors - 1)
      queries[count++] = static_cast<std::uint32_t>(first_of(visitors));

    std::fill_n(queries + count, queries_at_once, 0);  // pads the last comparison

    const std::size_t begin = leaf * leaf_size;
    const std::size_t end = begin + packet_.tree->points_in(leaf);
    survivor survivors[leaf_size * leaf_size];
    survivor* found = survivors;
    for (std::size_t position = begin; position < end; position += 2 * lanes)
      for (std::size_t i = 0; i < count; i += queries_at_once)
        found = compare(queries + i, count - i, position, end - position, found);
    if (packet_.full_points) found = refine(survivors, found);
    if (found == survivors) return false;
    packet_.on_survivors({survivors, found});
    if (packet_.slot_limits)
      packet_.slot_limits[leaf] =
          *std::max_element(packet_.point_limits + begin, packet_.point_limits + end);
    return true;
  }

 private:
  static constexpr std::size_t queries_at_once = 4;

  /// Compares up to `queries_at_once` queries with up to two vectors of points.
  GRAPHDIM_ALWAYS_INLINE survivor* compare(const std::uint32_t* queries, std::size_t query_count,
                                           std::size_t position, std::size_t point_count,
                                           survivor* found) const {
    const std::size_t words = packet_.rows->words;
    const std::int32_t* points = &packet_.rows->values[position * words];
    const std::int32_t* rows[queries_at_once];
    ints dots[queries_at_once][2];
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < queries_at_once; ++r) {
      rows[r] = &packet_.words[queries[r] * words];
      dots[r][0] = dots[r][1] = ints{};
    }
    for (std::size_t w = 0; w < words; ++w) {
      const auto first = load<ints>(points + 2 * w * lanes);
      const auto second = load<ints>(points + 2 * w * lanes + lanes);
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < queries_at_once; ++r) {
        dots[r][0] = add_pair_products(dots[r][0], first, splat(rows[r][w]));
        dots[r][1] = add_pair_products(dots[r][1], second, splat(rows[r][w]));
      }
    }

    constexpr std::size_t span = 2 * lanes;
    std::int32_t keys[queries_at_once * span];
    std::uint32_t beyond[queries_at_once] = {};
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < 2; ++v) {
      const std::size_t at = position + v * lanes;
      const auto half_norms = load<ints>(&packet_.rows->half_norms[at]);
      const ints point_limits =
          packet_.point_limits ? load<ints>(packet_.point_limits + at) : splat(-1);
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < queries_at_once; ++r) {
        const ints key = half_norms + packet_.half_norm[queries[r]] - dots[r][v];
        store(keys + r * span + v * lanes, key);
        beyond[r] |= lanes_above(key, greater(point_limits, splat(packet_.limit[queries[r]])))
                     << (v * lanes);
      }
    }
    const std::uint32_t present = ~0U >> (32 - std::min(point_count, span));
    if ((~(beyond[0] & beyond[1] & beyond[2] & beyond[3]) & present) == 0) return found;

    // Two queries to a loop, because each loop costs a mispredicted branch.
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < queries_at_once; r += 2) {
      std::uint64_t hits = r < query_count ? ~beyond[r] & present : 0;
      hits |= std::uint64_t{r + 1 < query_count ? ~beyond[r + 1] & present : 0} << span;
      for (; hits != 0; hits &= hits - 1) {
        const std::size_t i = r * span + static_cast<std::size_t>(std::countr_zero(hits));
        *found++ = {queries[i / span], static_cast<point_index>(position + i % span),
                    std::max(keys[i], 0)};
      }
    }
    return found;
  }

  /// Keeps the pairs that also pass on all the columns.
  survivor* refine(survivor* kept, const survivor* end) const {
    const full_rows& points = *packet_.full_points;
    const full_rows& queries = *packet_.full_queries;
    const std::size_t words = points.words;
    for (const survivor* next = kept; next != end; ++next) {
      survivor pair = *next;
      const point_index a = packet_.row[pair.query];
      const point_index b = packet_.tree->order[pair.position];
      const std::int32_t* x = &queries.values[a * words];
      const std::int32_t* y = &points.values[b * words];
      ints sum{};
      for (std::size_t w = 0; w < words; w += full_rows::multiple) {
        GRAPHDIM_UNROLL
        for (std::size_t i = 0; i < full_rows::multiple; i += lanes)
          sum = add_pair_products(sum, load<ints>(x + w + i), load<ints>(y + w + i));
      }
      pair.key =
          std::max(pair.key, queries.half_norms[a] + points.half_norms[b] - sum_of_lanes(sum));
      const std::int32_t point_limit =
          packet_.point_limits ? packet_.point_limits[pair.position] : -1;
      *kept = pair;
      kept += pair.key <= std::max(point_limit, packet_.limit[pair.query]) ? 1 : 0;
    }
    return kept;
  }

  sieve_packet& packet_;
};

inline void sieve(sieve_packet& queries, std::size_t height, std::size_t node) {
  sieve_filter filter(queries);
  descend(filter, queries, height, node, queries.active);
}
