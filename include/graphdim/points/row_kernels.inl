// Passes over the rows while a dataset is prepared. Every instruction set gives the same bits.

/// As `hash_row`.
template <class Scalar>
std::uint64_t hash_of_row(const Scalar* row, std::size_t columns, std::uint64_t salt) {
  const std::size_t whole = columns / lanes * lanes;  // g++ vectorises no loop with a remainder
  std::uint64_t sum = 0;
  for (std::size_t c = 0; c < whole; ++c) sum += hash_term(c, row[c], salt);
  for (std::size_t c = whole; c < columns; ++c) sum += hash_term(c, row[c], salt);
  return sum;
}

/// The row's product with `direction`, and with itself.
template <class Scalar>
std::pair<double, double> project_row(const Scalar* row, const double* direction,
                                      std::size_t columns) {
  constexpr std::size_t vectors = partial_sums / double_lanes;
  double along = 0;
  double square = 0;
  std::size_t c = 0;
  if (columns >= partial_sums) {
    doubles sums[2][vectors] = {};
    for (; c + partial_sums <= columns; c += partial_sums) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < vectors; ++v) {
        const doubles x = widen(row + c + v * double_lanes);
        sums[0][v] += rounded(x * load<doubles>(direction + c + v * double_lanes));
        sums[1][v] += rounded(x * x);
      }
    }
    double parts[2][partial_sums];
    std::memcpy(parts, sums, sizeof parts);
    for (const double part : parts[0]) along += part;
    for (const double part : parts[1]) square += part;
  }
  for (; c < columns; ++c) {
    along += unfused(row[c] * direction[c]);
    square += unfused(double{row[c]} * row[c]);
  }
  return {along, square};
}
