// Any distance that adds up column by column, in double, for a tile of points at once.

/// Takes in a column whose difference lies from `near` to `far`. It rounds alike on numbers and on
/// vectors, and never falls as `near` rises or `far` falls. So the sum to a box is a bound on those
/// to its points with no margin for rounding.
template <column_norm Norm, bool Periodic, class Value>
GRAPHDIM_ALWAYS_INLINE Value add_column(Value sum, Value near, [[maybe_unused]] Value far,
                                        [[maybe_unused]] const double* periods,
                                        [[maybe_unused]] std::size_t column) {
  if constexpr (Periodic) {
    const Value other_way = periods[column] - far;
    near = near < other_way ? near : other_way;
  }
  if constexpr (Norm == column_norm::manhattan) return sum + near;
  if constexpr (Norm == column_norm::euclidean) return sum + rounded(near * near);
  if constexpr (Norm == column_norm::hamming) return near > Value{} ? sum + 1 : sum;
  if constexpr (Norm == column_norm::chebyshev) {
    near = rounded(near);  // or g++ merges the step before into a slow masked move
    return sum > near ? sum : near;
  }
}

template <column_norm Norm, bool Periodic>
double pair_sum(const point_block& points, std::size_t i, std::size_t j, const double* periods) {
  return points.visit([&](auto view) {
    double sum = 0;
    for (std::size_t c = 0; c < view.columns(); ++c) {
      const double difference = std::abs(double{view(i, c)} - double{view(j, c)});
      sum = add_column<Norm, Periodic>(sum, difference, difference, periods, c);
    }
    return sum;
  });
}

template <class Vector>
GRAPHDIM_ALWAYS_INLINE Vector magnitude(Vector x) {
  if constexpr (std::is_same_v<Vector, double>) {
    return std::abs(x);
  } else {
    using bits = decltype(x < Vector{});
    return Vector(bits(x) & INT64_MAX);
  }
}

inline constexpr std::size_t tile_vectors = tile_size / double_lanes;

GRAPHDIM_ALWAYS_INLINE double least_of(const doubles (&sums)[tile_vectors]) {
  doubles least = sums[0];
  GRAPHDIM_UNROLL
  for (const doubles& sum : sums) least = sum < least ? sum : least;
  double last[double_lanes];
  store(last, least);
  GRAPHDIM_UNROLL
  for (std::size_t i = 1; i < double_lanes; ++i) last[0] = last[i] < last[0] ? last[i] : last[0];
  return last[0];
}

template <column_norm Norm, bool Periodic>
bool sums_to_points(const tile_queries& queries, std::size_t lane, const tile_column* points,
                    double limit, tile_column& out) {
  // A sum never falls, so it stops once all are past the limit. A check costs about ten columns.
  constexpr std::size_t between_checks = 32;
  doubles sums[tile_vectors];
  GRAPHDIM_UNROLL
  for (doubles& sum : sums) sum = doubles{};
  for (std::size_t c = 0; c < queries.columns;) {
    for (const std::size_t end = std::min(c + between_checks, queries.columns); c < end; ++c) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < tile_vectors; ++v) {
        const doubles difference =
            magnitude(widen(&points[c][v * double_lanes]) - queries.tile[c][lane]);
        sums[v] = add_column<Norm, Periodic>(sums[v], difference, difference, queries.periods, c);
      }
    }
    if (least_of(sums) > limit) return false;
  }
  GRAPHDIM_UNROLL
  for (std::size_t v = 0; v < tile_vectors; ++v) store(&out[v * double_lanes], sums[v]);
  return true;
}

template <column_norm Norm, bool Periodic>
void sums_to_box(const tile_queries& queries, const double* box, tile_column& out) {
  doubles sums[tile_vectors]{};
  for (std::size_t c = 0; c < queries.columns; ++c) {
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < tile_vectors; ++v) {
      const doubles x = widen(&queries.tile[c][v * double_lanes]);
      const doubles below = box[c] - x;
      const doubles above = x - box[queries.columns + c];
      const doubles gap = below > above ? below : above;
      const doubles near = gap > doubles{} ? gap : doubles{};
      const doubles far = -(below < above ? below : above);
      sums[v] = add_column<Norm, Periodic>(sums[v], near, far, queries.periods, c);
    }
  }
  GRAPHDIM_UNROLL
  for (std::size_t v = 0; v < tile_vectors; ++v) store(&out[v * double_lanes], sums[v]);
}

template <column_norm Norm, bool Periodic>
inline constexpr metric_kernels kernels_of{sums_to_points<Norm, Periodic>,
                                           sums_to_box<Norm, Periodic>};
