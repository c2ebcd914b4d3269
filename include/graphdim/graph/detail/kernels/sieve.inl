// The 16-bit filter: exact integer distances between rounded points, by dot products.

inline constexpr std::size_t tile_rows = lanes == 16 ? 8 : 4;

/// Compares two vectors of queries, from `lane` on, with `tile_rows` points.
GRAPHDIM_INLINE survivor* sieve_tile(const sieve_packet& packet, std::size_t lane,
                                     std::size_t position, survivor* found) {
  const std::size_t words = packet.rows->words;
  const std::int32_t* queries = &packet.queries[lane * words];
  const std::int32_t* rows = &packet.rows->values[position * words];
  ints dots[tile_rows][2];
  GRAPHDIM_UNROLL
  for (auto& dot : dots) dot[0] = dot[1] = ints{};
  for (std::size_t w = 0; w < words; ++w) {
    const auto first = load<ints>(queries + 2 * w * lanes);
    const auto second = load<ints>(queries + 2 * w * lanes + lanes);
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < tile_rows; ++r) {
      const ints word = splat(rows[r * words + w]);
      dots[r][0] = add_pair_products(dots[r][0], first, word);
      dots[r][1] = add_pair_products(dots[r][1], second, word);
    }
  }

  std::int32_t keys[tile_rows][2 * lanes];
  ints room[tile_rows][2];
  ints most_room = splat(-1);
  GRAPHDIM_UNROLL
  for (std::size_t r = 0; r < tile_rows; ++r) {
    const ints half_norm = splat(packet.rows->half_norms[position + r]);
    const ints limit = splat(packet.point_limits[position + r]);
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < 2; ++v) {
      const ints key = load<ints>(&packet.half_norm[lane + v * lanes]) + half_norm - dots[r][v];
      store(keys[r] + v * lanes, key);
      room[r][v] = greater(limit, load<ints>(&packet.limit[lane + v * lanes])) - key;
      most_room = greater(most_room, room[r][v]);
    }
  }
  if (lanes_above(most_room, splat(-1)) == 0) return found;

  std::uint32_t hits[tile_rows];
  GRAPHDIM_UNROLL
  for (std::size_t r = 0; r < tile_rows; ++r)
    hits[r] = lanes_above(room[r][0], splat(-1)) | lanes_above(room[r][1], splat(-1)) << lanes;
  for (std::size_t r = 0; r < tile_rows; ++r) {
    for (std::uint32_t m = hits[r]; m != 0; m &= m - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(m));
      *found++ = {static_cast<std::uint32_t>(lane + i), static_cast<point_index>(position + r),
                  keys[r][i]};
    }
  }
  return found;
}

/// One bit for each query that may have business in the node.
inline std::uint32_t queries_near(const sieve_packet& packet, kd_node node) {
  const std::size_t columns = packet.tree->columns;
  const float* box = packet.tree->boxes.as<float>().row(node.id).data();
  const ints node_limit = splat(packet.node_limits ? packet.node_limits[node.id] : -1);
  std::uint32_t near = 0;
  for (std::size_t lane = 0; lane < sieve_leaf; lane += lanes) {
    floats sum{};
    for (std::size_t c = 0; c < columns; ++c)
      sum = add_gap(sum, load<floats>(&packet.leading[c * sieve_leaf + lane]), box[c],
                    box[columns + c]);
    ints key = truncate(sum * 0.4999F);  // below half the square, whatever the rounding
    if (packet.labels.of_node) {
      const ints label = splat(static_cast<std::int32_t>(packet.labels.of_node[node.id]));
      key = load<ints>(&packet.label[lane]) == label ? splat(no_limit) : key;
    }
    near |= lanes_within(key, greater(node_limit, load<ints>(&packet.limit[lane]))) << lane;
  }
  return near;
}

inline void sieve_leaf_node(sieve_packet& packet, kd_node leaf, std::uint32_t near) {
  const std::size_t begin = packet.tree->begin(leaf);
  const std::size_t end = packet.tree->end(leaf);
  survivor survivors[sieve_leaf * sieve_leaf];
  survivor* found = survivors;
  for (std::size_t lane = 0; lane < sieve_leaf; lane += 2 * lanes) {
    if ((near >> lane & (all_lanes | all_lanes << lanes)) == 0) continue;
    for (std::size_t position = begin; position < end; position += tile_rows)
      found = sieve_tile(packet, lane, position, found);
  }
  if (found == survivors) return;
  packet.on_survivors({survivors, found});
  if (packet.node_limits)
    packet.node_limits[leaf.id] =
        *std::max_element(packet.point_limits + begin, packet.point_limits + end);
}

inline void sieve(sieve_packet& packet, kd_node node) {
  if (node.first_leaf > packet.last_leaf) return;
  const std::uint32_t near = queries_near(packet, node);
  if (near == 0) return;
  if (node.leaves == 1) return sieve_leaf_node(packet, node, near);

  const bool left_first = is_left_nearer(packet, node);
  sieve(packet, left_first ? node.left() : node.right());
  sieve(packet, left_first ? node.right() : node.left());
  if (std::int32_t* limits = packet.node_limits)
    limits[node.id] = std::max(limits[node.left().id], limits[node.right().id]);
}
