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
