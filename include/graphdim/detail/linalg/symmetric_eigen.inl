/// One pass over the first `order` rows of the lower triangle, which is stored in whole squares of
/// 8 by 8. It subtracts v w^T + w v^T, and adds the result times `next` to `product`. All three
/// vectors are 0 from `order` on.
inline void update_and_multiply(double* lower, std::size_t step, std::size_t order, const double* v,
                                const double* w, const double* next, double* product) {
  using line = line_sum<double>;
  constexpr std::size_t height = 4;
  const std::size_t bands = (order + height - 1) / height;
  for (std::size_t band = 0; band < bands; ++band) {
    // Passes go down and up in turns, so each starts with the rows that are still in the cache.
    const std::size_t top = (order % 2 == 0 ? band : bands - 1 - band) * height;
    const std::size_t square = top / line::size * line::size;
    double* const rows = lower + top * step;
    double own[3][height];
    line across[height];
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < height; ++r) {
      own[0][r] = v[top + r];
      own[1][r] = w[top + r];
      own[2][r] = next[top + r];
    }
    for (std::size_t c = 0; c <= square; c += line::size) {
      GRAPHDIM_UNROLL
      for (std::size_t part = 0; part < line::parts; ++part) {
        const std::size_t at = c + part * double_lanes;
        const doubles column_v = widen(v + at);
        const doubles column_w = widen(w + at);
        // The square on the diagonal is stored whole, so it has no mirror image to stand for.
        const doubles mirrored = c < square ? widen(next + at) : doubles{};
        doubles down = widen(product + at);
        GRAPHDIM_UNROLL
        for (std::size_t r = 0; r < height; ++r) {
          const doubles entries = widen(rows + r * step + at) -
                                  (rounded(column_w * own[0][r]) + rounded(column_v * own[1][r]));
          store(rows + r * step + at, entries);
          down += rounded(entries * own[2][r]);
          across[r].sums[part] += rounded(entries * mirrored);
        }
        store(product + at, down);
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < height; ++r) product[step + top + r] = across[r].total();
  }
  for (std::size_t c = 0; c < order; c += double_lanes)
    store(product + c, widen(product + c) + widen(product + step + c));
}

/// Eigenvectors are found in *strips*: four vectors' worth of them, side by side.
inline constexpr std::size_t strip_width = 4 * double_lanes;

/// Applies the rotations to a strip, from the last to the first.
inline void undo_rotations(std::span<const symmetric_eigen::sweep> sweeps,
                           const symmetric_eigen::rotation* end, double* strip) {
  for (std::size_t s = sweeps.size(); s-- > 0;) {
    const auto [first, last] = sweeps[s];
    doubles below[4];
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < 4; ++v)
      below[v] = widen(strip + last * strip_width + v * double_lanes);
    for (std::size_t i = last; i-- > first;) {
      const auto [cosine, sine] = *--end;
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < 4; ++v) {
        double* const at = strip + i * strip_width + v * double_lanes;
        const doubles above = widen(at);
        store(at + strip_width, rounded(above * sine) + rounded(below[v] * cosine));
        below[v] = rounded(above * cosine) - rounded(below[v] * sine);
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < 4; ++v)
      store(strip + first * strip_width + v * double_lanes, below[v]);
  }
}

/// Each pass applies one reflection, and measures the strip along the normal of the next.
inline void undo_reflections(const double* normals, std::size_t step, index_range lengths,
                             double* strip) {
  doubles along[4] = {};
  for (std::size_t length = lengths.begin - 1; length < lengths.end; ++length) {
    const double* normal = normals + length * step;
    const double* next = length + 1 < lengths.end ? normal + step : normal;
    doubles along_next[4] = {};
    for (std::size_t i = 0; i <= length; ++i) {
      const double entry = normal[i];
      const double next_entry = next[i];
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < 4; ++v) {
        double* const at = strip + i * strip_width + v * double_lanes;
        const doubles reflected = widen(at) - rounded(along[v] * entry);
        store(at, reflected);
        along_next[v] += rounded(reflected * next_entry);
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < 4; ++v) along[v] = along_next[v];
  }
}
