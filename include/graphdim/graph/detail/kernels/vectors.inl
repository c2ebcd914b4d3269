// Small vector helpers, written on each instruction set's primitives.

template <class Scalar>
using vector_of = std::conditional_t<std::is_same_v<Scalar, float>, floats, doubles>;

template <class Vector>
GRAPHDIM_INLINE Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
GRAPHDIM_INLINE void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

GRAPHDIM_INLINE ints splat(std::int32_t value) { return value - ints{}; }
GRAPHDIM_INLINE floats splat(float value) { return value - floats{}; }
GRAPHDIM_INLINE ints lesser(ints a, ints b) { return a < b ? a : b; }
GRAPHDIM_INLINE ints greater(ints a, ints b) { return a > b ? a : b; }

// Floats that are not negative are ordered as their bits are, and integer comparisons are faster.
GRAPHDIM_INLINE ints bits_of(floats value) { return load<ints>(&value); }
GRAPHDIM_INLINE floats from_bits(ints bits) { return load<floats>(&bits); }

inline constexpr unsigned all_lanes = (1U << lanes) - 1;

/// One bit for each lane in which a <= b.
GRAPHDIM_INLINE unsigned lanes_within(ints a, ints b) { return lanes_above(a, b) ^ all_lanes; }

/// Adds the square of the distance from `x` to the interval from `low` to `high`.
GRAPHDIM_INLINE floats add_gap(floats sum, floats x, float low, float high) {
  const floats gap = from_bits(greater(greater(bits_of(low - x), bits_of(x - high)), ints{}));
  return multiply_add(gap, gap, sum);
}

/// As `unfused`: the product is rounded before it is added to anything.
template <class Vector>
GRAPHDIM_INLINE Vector rounded(Vector product) {
  GRAPHDIM_KEEP_ROUNDED(product);
  return product;
}
