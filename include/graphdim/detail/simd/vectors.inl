// Small vector helpers, written on each instruction set's primitives.

template <class Scalar>
using vector_of = std::conditional_t<std::is_same_v<Scalar, float>, floats, doubles>;

template <class Vector>
GRAPHDIM_ALWAYS_INLINE Vector load(const void* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector>
GRAPHDIM_ALWAYS_INLINE void store(void* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

GRAPHDIM_ALWAYS_INLINE ints splat(std::int32_t value) { return value - ints{}; }
GRAPHDIM_ALWAYS_INLINE floats splat(float value) { return value - floats{}; }
GRAPHDIM_ALWAYS_INLINE ints lesser(ints a, ints b) { return a < b ? a : b; }
GRAPHDIM_ALWAYS_INLINE ints greater(ints a, ints b) { return a > b ? a : b; }

// Floats that are not negative are ordered as their bits are, and integer comparisons are faster.
GRAPHDIM_ALWAYS_INLINE ints bits_of(floats value) { return load<ints>(&value); }
GRAPHDIM_ALWAYS_INLINE floats from_bits(ints bits) { return load<floats>(&bits); }

inline constexpr std::size_t double_lanes = std::max<std::size_t>(lanes / 2, 1);

GRAPHDIM_ALWAYS_INLINE std::int32_t sum_of_lanes(ints vector) {
  std::int32_t values[lanes];
  store(values, vector);
  std::int32_t sum = 0;
  for (const std::int32_t value : values) sum += value;
  return sum;
}

/// As `unfused`: hides a value from the optimiser, so a product is rounded before it is added to
/// anything.
template <class Vector>
GRAPHDIM_ALWAYS_INLINE Vector rounded(Vector product) {
  GRAPHDIM_KEEP_ROUNDED(product);
  return product;
}
