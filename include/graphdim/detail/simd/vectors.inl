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
GRAPHDIM_ALWAYS_INLINE double first_lane(doubles vector) { return load<double>(&vector); }

template <class Vector>
inline constexpr std::size_t width_of = std::is_same_v<Vector, doubles> ? double_lanes : lanes;

template <class Vector = ints>
using each_lane = std::make_index_sequence<width_of<Vector>>;

/// Lane i gets the value of lane i xor `Mask`.
template <std::size_t Mask, class Vector, std::size_t... Lane>
GRAPHDIM_ALWAYS_INLINE Vector swap_lanes(Vector vector, std::index_sequence<Lane...>) {
  if constexpr (Mask > 0) vector = __builtin_shufflevector(vector, vector, (Lane ^ Mask)...);
  return vector;
}

template <class Vector, std::size_t Step = width_of<Vector> / 2>
GRAPHDIM_ALWAYS_INLINE auto sum_of_lanes(Vector vector) {
  if constexpr (Step == 0) {
    return first_lane(vector);
  } else {
    return sum_of_lanes<Vector, Step / 2>(vector + swap_lanes<Step>(vector, each_lane<Vector>()));
  }
}

template <std::size_t Step = lanes / 2>
GRAPHDIM_ALWAYS_INLINE std::int32_t least_of_lanes(ints vector) {
  if constexpr (Step == 0) {
    return first_lane(vector);
  } else {
    return least_of_lanes<Step / 2>(lesser(vector, swap_lanes<Step>(vector, each_lane<>())));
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
  constexpr std::size_t width = sizeof...(Lane);
  if constexpr (width > 1)
    a = __builtin_shufflevector(a, b, (First + Lane / 2 + Lane % 2 * width)...);
  return a;
}

/// Transposes a square as wide as a vector. The steps lead from one row to the next.
template <class Scalar>
void transpose_square(const Scalar* from, std::size_t from_step, Scalar* to, std::size_t to_step) {
  using vector = std::conditional_t<sizeof(Scalar) == sizeof(double), doubles, ints>;
  constexpr std::size_t width = width_of<vector>;
  constexpr std::size_t stages = std::bit_width(width) - 1;
  vector rows[2][width];
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < width; ++i) rows[0][i] = load<vector>(from + i * from_step);
  GRAPHDIM_UNROLL
  for (std::size_t stage = 0; stage != stages; ++stage) {
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i != width / 2; ++i) {
      const vector a = rows[stage % 2][i];
      const vector b = rows[stage % 2][i + width / 2];
      rows[1 - stage % 2][2 * i] = zip<0>(a, b, each_lane<vector>());
      rows[1 - stage % 2][2 * i + 1] = zip<width / 2>(a, b, each_lane<vector>());
    }
  }
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < width; ++i) store(to + i * to_step, rows[stages % 2][i]);
}

/// As `unfused`: hides a value from the optimiser, so a product is rounded before it is added to
/// anything.
template <class Vector>
GRAPHDIM_ALWAYS_INLINE Vector rounded(Vector product) {
  GRAPHDIM_KEEP_ROUNDED(product);
  return product;
}
