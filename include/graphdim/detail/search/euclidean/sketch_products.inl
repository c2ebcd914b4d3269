// What the two searches on sketches share. A *stripe* is two vectors of points, stored word by
// word, and a word holds two 16-bit coordinates or four of 8 bits.

inline constexpr std::size_t stripe = 2 * lanes;

/// Queries to multiply with a stripe at once: as many as the registers have sums for.
inline constexpr std::size_t tile_height = lanes == 16 ? 8 : 4;

/// The dot products of some queries with a stripe. A query's words lie `stripe` apart, as in a
/// stripe of its own. With `Bytes`, each coordinate of the points is taken to be 128 higher.
template <bool Bytes, std::size_t Height, class Vector>
GRAPHDIM_ALWAYS_INLINE void multiply_stripe(const std::int32_t* const* queries,
                                            const std::int32_t* points, std::size_t words,
                                            Vector (&dots)[Height][2]) {
  const std::int32_t* rows[Height];
  GRAPHDIM_UNROLL
  for (std::size_t r = 0; r < Height; ++r) {
    rows[r] = queries[r];
    dots[r][0] = dots[r][1] = Vector{};
  }
  const Vector signs = splat(Bytes ? std::bit_cast<std::int32_t>(0x80808080U) : 0);
  std::size_t at = 0;
  do {
    const Vector both[] = {load<Vector>(points + at) ^ signs,
                           load<Vector>(points + at + lanes) ^ signs};
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < Height; ++r) {
      const Vector query = splat(rows[r][at]);
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < 2; ++v) {
        if constexpr (Bytes) {
          dots[r][v] = add_quad_products(dots[r][v], both[v], query);
        } else {
          dots[r][v] = add_pair_products(dots[r][v], both[v], query);
        }
      }
    }
    at += stripe;
  } while (at < words * stripe);
}

/// Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
GRAPHDIM_ALWAYS_INLINE ints nearest_in_low_bits(floats x) { return bits_of(x + 0x1.8p23F); }

/// Rounds two vectors of coordinates into one of words.
GRAPHDIM_ALWAYS_INLINE ints pair_words(floats low, floats high) {
  return (nearest_in_low_bits(low) & 0xffff) | nearest_in_low_bits(high) << 16;
}
