// One query against the points of a leaf or the boxes of a node, with those in the lanes.

/// The sum to each of `Width` points, or to the nearest corner of each of `Width` boxes. Returns
/// false if it stopped early, with all of them past the limit.
template <column_norm Norm, bool Periodic, std::size_t Width, class Scalar>
GRAPHDIM_ALWAYS_INLINE bool add_columns(const single_query& query, const Scalar* block,
                                        doubles (&totals)[Width / double_lanes]) {
  constexpr std::size_t vectors = Width / double_lanes;
  constexpr std::size_t columns_worth_a_check = 32;
  // `euclidean_distance` adds every eighth column to one partial sum, and so must this.
  const bool interleaves =
      Norm == column_norm::euclidean && !Periodic && query.columns > partial_sums;
  const std::size_t parts = interleaves ? partial_sums : 1;
  GRAPHDIM_UNROLL
  for (doubles& total : totals) total = doubles{};
  for (std::size_t part = 0; part < parts; ++part) {
    doubles sums[vectors];
    GRAPHDIM_UNROLL
    for (doubles& sum : sums) sum = doubles{};
    for (std::size_t c = part; c < query.columns; c += parts) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < vectors; ++v) {
        const Scalar* values = block + c * leaf_size + v * double_lanes;
        const doubles below = widen(values) - query.point[c];
        if constexpr (Width == leaf_size) {
          const bool is_squared = Norm == column_norm::euclidean && !Periodic;
          const doubles difference = is_squared ? below : magnitude(below);
          sums[v] = add_column<Norm, Periodic>(sums[v], difference, difference, query.periods, c);
        } else {
          const doubles above = query.point[c] - widen(values + Width);
          const doubles gap = below > above ? below : above;
          sums[v] = add_column<Norm, Periodic>(sums[v], gap > doubles{} ? gap : doubles{},
                                               -(below < above ? below : above), query.periods, c);
        }
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < vectors; ++v) totals[v] += sums[v];
    if (query.columns < columns_worth_a_check) continue;
    doubles least = totals[0];
    GRAPHDIM_UNROLL
    for (const doubles& total : totals) least = total < least ? total : least;
    double values[double_lanes];
    store(values, least);
    if (*std::min_element(values, values + double_lanes) > query.limit) return false;
  }
  return true;
}

template <column_norm Norm, bool Periodic, std::size_t Width, class Scalar>
void rank_block(const single_query& query, const point_block& blocks, std::size_t row,
                std::size_t filled, ranked_lanes& out) {
  out.count = 0;
  doubles sums[Width / double_lanes];
  if (!add_columns<Norm, Periodic, Width>(query, blocks.as<Scalar>().row(row).data(), sums)) return;
  float rough[Width];
  GRAPHDIM_UNROLL
  for (std::size_t v = 0; v < Width / double_lanes; ++v) {
    store(&out.sums[v * double_lanes], sums[v]);
    narrow(rough + v * double_lanes, sums[v] * query.key_scale);
  }
  ints keys[Width / lanes];
  std::int32_t stored[Width];
  unsigned open = 0;
  GRAPHDIM_UNROLL
  for (std::size_t v = 0; v < Width / lanes; ++v) {
    const auto lane = load<ints>(&lane_numbers[v * lanes]);
    const ints key = (load<ints>(rough + v * lanes) & ~lane_bits) | lane;
    keys[v] = lane < splat(static_cast<std::int32_t>(filled)) ? key : splat(INT32_MAX);
    store(stored + v * lanes, keys[v]);
    open |= lanes_above(splat(query.limit_key + 1), keys[v]) << (v * lanes);
  }
  // Counting the smaller keys sorts them with no branch to mispredict.
  out.count = std::popcount(open);
  for (; open != 0; open &= open - 1) {
    const std::int32_t key = stored[std::countr_zero(open)];
    unsigned smaller = 0;
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < Width / lanes; ++v)
      smaller |= lanes_above(splat(key), keys[v]) << (v * lanes);
    out.keys[std::popcount(smaller)] = key;
  }
}

template <column_norm Norm, bool Periodic, class Scalar>
inline constexpr single_kernels single_kernels_of{rank_block<Norm, Periodic, leaf_size, Scalar>,
                                                  rank_block<Norm, Periodic, node_size, Scalar>};
