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

/// Rows go through these passes four at a time, which share each load of the other array.
inline constexpr std::size_t rows_at_once = 4;

template <std::size_t Rows, class Scalar>
GRAPHDIM_ALWAYS_INLINE void add_some_offsets(matrix_view<Scalar> points, const point_index* rows,
                                             index_range columns, const Scalar* origin,
                                             double* sums) {
  const Scalar* from[Rows];
  for (std::size_t r = 0; r < Rows; ++r) from[r] = points.row(rows[r]).data();
  std::size_t c = columns.begin;
  for (; c + double_lanes <= columns.end; c += double_lanes) {
    doubles sum = widen(sums + c);
    GRAPHDIM_UNROLL
    for (const Scalar* row : from) sum += widen(row + c) - widen(origin + c);
    store(sums + c, sum);
  }
  for (; c < columns.end; ++c) {
    GRAPHDIM_UNROLL
    for (const Scalar* row : from) sums[c] += double{row[c]} - double{origin[c]};
  }
}

template <class Scalar>
void add_offsets(matrix_view<Scalar> points, std::span<const point_index> rows, index_range columns,
                 const Scalar* origin, double* sums) {
  std::size_t i = 0;
  for (; i + rows_at_once <= rows.size(); i += rows_at_once)
    add_some_offsets<rows_at_once>(points, &rows[i], columns, origin, sums);
  for (; i < rows.size(); ++i) add_some_offsets<1>(points, &rows[i], columns, origin, sums);
}

/// The last row is repeated if they run out.
template <class Scalar>
void write_squares(const double* center, matrix_view<Scalar> points,
                   std::span<const point_index> rows, double* squares) {
  constexpr std::size_t vectors = partial_sums / double_lanes;
  const std::size_t columns = points.columns();
  const std::size_t whole = columns / partial_sums * partial_sums;
  for (std::size_t first = 0; first < rows.size(); first += rows_at_once) {
    const Scalar* from[rows_at_once];
    for (std::size_t r = 0; r < rows_at_once; ++r)
      from[r] = points.row(rows[std::min(first + r, rows.size() - 1)]).data();
    doubles sums[rows_at_once * vectors] = {};
    for (std::size_t c = 0; c < whole; c += partial_sums) {
      GRAPHDIM_UNROLL
      for (std::size_t i = 0; i < rows_at_once * vectors; ++i) {
        const std::size_t at = c + i % vectors * double_lanes;
        const doubles x = widen(from[i / vectors] + at) - widen(center + at);
        sums[i] += rounded(x * x);
      }
    }
    double parts[rows_at_once][partial_sums];
    std::memcpy(parts, sums, sizeof parts);
    for (std::size_t r = 0; r < std::min(rows_at_once, rows.size() - first); ++r) {
      double square = whole > 0 ? std::accumulate(parts[r], parts[r] + partial_sums, 0.0) : 0;
      for (std::size_t c = whole; c < columns; ++c)
        square += unfused((from[r][c] - center[c]) * (from[r][c] - center[c]));
      squares[first + r] = square;
    }
  }
}
