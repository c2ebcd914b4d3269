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

GRAPHDIM_ALWAYS_INLINE std::int32_t first_lane(ints vector) { return load<std::int32_t>(&vector); }
GRAPHDIM_ALWAYS_INLINE float first_lane(floats vector) { return load<float>(&vector); }

using each_lane = std::make_index_sequence<lanes>;

/// Lane i gets the value of lane i xor `Mask`.
template <std::size_t Mask, class Vector, std::size_t... Lane>
GRAPHDIM_ALWAYS_INLINE Vector swap_lanes(Vector vector, std::index_sequence<Lane...>) {
  if constexpr (Mask > 0) vector = __builtin_shufflevector(vector, vector, (Lane ^ Mask)...);
  return vector;
}

template <std::size_t Step = lanes / 2, class Vector>
GRAPHDIM_ALWAYS_INLINE auto sum_of_lanes(Vector vector) {
  if constexpr (Step == 0) {
    return first_lane(vector);
  } else {
    return sum_of_lanes<Step / 2>(vector + swap_lanes<Step>(vector, each_lane()));
  }
}

template <std::size_t Step = lanes / 2>
GRAPHDIM_ALWAYS_INLINE std::int32_t least_of_lanes(ints vector) {
  if constexpr (Step == 0) {
    return first_lane(vector);
  } else {
    return least_of_lanes<Step / 2>(lesser(vector, swap_lanes<Step>(vector, each_lane())));
  }
}

GRAPHDIM_ALWAYS_INLINE void order_pair(ints& low, ints& high) {
  const ints smaller = lesser(low, high);
  high = greater(low, high);
  low = smaller;
}

/// The lanes of both in turns, from lane `First` on.
template <std::size_t First, class Vector, std::size_t... Lane>
GRAPHDIM_ALWAYS_INLINE Vector zip(Vector a, Vector b, std::index_sequence<Lane...>) {
  if constexpr (lanes > 1)
    a = __builtin_shufflevector(a, b, (First + Lane / 2 + Lane % 2 * lanes)...);
  return a;
}

/// Transposes `lanes` rows of `lanes` words. The steps lead from one row to the next.
inline void transpose_square(const std::int32_t* from, std::size_t from_step, std::int32_t* to,
                             std::size_t to_step) {
  ints rows[2][lanes];
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < lanes; ++i) rows[0][i] = load<ints>(from + i * from_step);
  constexpr std::size_t stages = std::bit_width(lanes) - 1;
  GRAPHDIM_UNROLL
  for (std::size_t stage = 0; stage != stages; ++stage) {
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i != lanes / 2; ++i) {
      const ints a = rows[stage % 2][i];
      const ints b = rows[stage % 2][i + lanes / 2];
      rows[1 - stage % 2][2 * i] = zip<0>(a, b, each_lane());
      rows[1 - stage % 2][2 * i + 1] = zip<lanes / 2>(a, b, each_lane());
    }
  }
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < lanes; ++i) store(to + i * to_step, rows[stages % 2][i]);
}

/// As `unfused`: hides a value from the optimiser, so a product is rounded before it is added to
/// anything.
template <class Vector>
GRAPHDIM_ALWAYS_INLINE Vector rounded(Vector product) {
  GRAPHDIM_KEEP_ROUNDED(product);
  return product;
}
