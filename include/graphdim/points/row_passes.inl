// The kernels of row_passes.hpp.

/// Adding 1 to an exponent of all ones carries into the sign. Unlike `isfinite`, this vectorises.
template <class Scalar>
bool are_finite(std::span<const Scalar> values) {
  using bits = std::conditional_t<std::is_same_v<Scalar, float>, std::uint32_t, std::uint64_t>;
  constexpr auto exponent = std::bit_cast<bits>(std::numeric_limits<Scalar>::infinity());
  constexpr auto one = std::bit_cast<bits>(std::numeric_limits<Scalar>::min());
  const auto carry = [&](std::size_t i) {
    return (std::bit_cast<bits>(values[i]) & exponent) + one;
  };
  const std::size_t whole = values.size() / lanes * lanes;
  bits carries = 0;
  for (std::size_t i = 0; i < whole; ++i) carries |= carry(i);
  for (std::size_t i = whole; i < values.size(); ++i) carries |= carry(i);
  return (carries & (exponent + one)) == 0;
}

/// It can be undone. The high half is folded down first, or two changes of sign could cancel.
GRAPHDIM_ALWAYS_INLINE std::uint64_t hash_step(std::uint64_t chain, const std::byte* from,
                                               std::size_t count = sizeof(std::uint64_t)) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, from, count);
  return std::rotl((chain + (bits ^ bits >> 32U)) * golden_step, 29);
}

/// Many chains run side by side, to keep up with the memory.
inline std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t salt) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  constexpr std::size_t count = 32;
  std::uint64_t hash = scramble(salt + bytes.size());
  std::size_t at = 0;
  if (bytes.size() >= count * word) {
    std::uint64_t chains[count] = {};
    for (; at + sizeof chains <= bytes.size(); at += sizeof chains)
      for (std::size_t i = 0; i < count; ++i)
        chains[i] = hash_step(chains[i], &bytes[at + i * word]);
    for (std::size_t i = 0; i < count; ++i) hash += scramble(chains[i] + i * golden_step);
  }
  for (; at + word <= bytes.size(); at += word) hash = hash_step(hash, &bytes[at]);
  return scramble(at < bytes.size() ? hash_step(hash, &bytes[at], bytes.size() - at) : hash);
}

inline value_range range_of(std::span<const double> values) {
  doubles highest{};
  doubles lowest{};
  std::uint64_t used = 0;
  const std::size_t whole = values.size() / double_lanes * double_lanes;
  for (std::size_t i = 0; i < whole; i += double_lanes) {
    const doubles x = widen(&values[i]);
    highest = x > highest ? x : highest;
    lowest = x < lowest ? x : lowest;
    GRAPHDIM_UNROLL
    for (std::size_t j = 0; j < double_lanes; ++j)
      used |= std::bit_cast<std::uint64_t>(values[i + j]);
  }
  double ends[double_lanes];
  store(ends, highest > -lowest ? highest : -lowest);
  double largest = *std::max_element(ends, ends + double_lanes);
  for (const double x : values.subspan(whole)) {
    largest = std::max(largest, std::abs(x));
    used |= std::bit_cast<std::uint64_t>(x);
  }
  return {largest, has_float_precision(std::bit_cast<double>(used))};
}

template <class Scalar>
void add_offsets(matrix_view<Scalar> points, std::span<const point_index> rows,
                 const Scalar* origin, double* sums) {
  const std::size_t columns = points.columns();
  for (const point_index i : rows) {
    const Scalar* const row = points.row(i).data();
    std::size_t c = 0;
    for (; c + double_lanes <= columns; c += double_lanes)
      store(sums + c, widen(sums + c) + (widen(row + c) - widen(origin + c)));
    for (; c < columns; ++c) sums[c] += double{row[c]} - double{origin[c]};
  }
}

template <class Scalar>
void write_squares(const double* center, matrix_view<Scalar> points,
                   std::span<const point_index> rows, double* squares) {
  constexpr std::size_t vectors = partial_sums / double_lanes;
  const std::size_t columns = points.columns();
  for (const point_index i : rows) {
    const Scalar* const row = points.row(i).data();
    double square = 0;
    std::size_t c = 0;
    if (columns >= partial_sums) {
      doubles sums[vectors] = {};
      for (; c + partial_sums <= columns; c += partial_sums) {
        GRAPHDIM_UNROLL
        for (std::size_t v = 0; v < vectors; ++v) {
          const doubles x =
              widen(row + c + v * double_lanes) - widen(center + c + v * double_lanes);
          sums[v] += rounded(x * x);
        }
      }
      double parts[partial_sums];
      std::memcpy(parts, sums, sizeof parts);
      for (const double part : parts) square += part;
    }
    for (; c < columns; ++c) square += unfused((row[c] - center[c]) * (row[c] - center[c]));
    *squares++ = square;
  }
}
