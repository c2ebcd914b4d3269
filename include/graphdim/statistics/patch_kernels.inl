// Loops over the products of a patch. Each lane works alone, so every instruction set gives the
// same bits.

/// Row a of `offsets` is (x_a - x_center) * scale, over `members`.
template <class Scalar>
void write_patch(matrix_view<Scalar> points, std::size_t center,
                 std::span<const point_index> members, double scale, double* offsets) {
  constexpr std::size_t ahead = 4;
  const std::size_t columns = points.columns();
  const Scalar* origin = points.row(center).data();
  for (std::size_t a = 0; a < members.size(); ++a, offsets += columns) {
    if (a + ahead < members.size()) prefetch(points.row(members[a + ahead]));
    const Scalar* member = points.row(members[a]).data();
    std::size_t c = 0;
    for (; c + double_lanes <= columns; c += double_lanes)
      store(offsets + c, (widen(member + c) - widen(origin + c)) * scale);
    for (; c < columns; ++c) offsets[c] = (double{member[c]} - double{origin[c]}) * scale;
  }
}

/// Entry (a, b) of `centered` is that of `products`, less `shifts[a]` and `shifts[b]`.
inline void shift_products(const matrix<double>& products, const double* shifts,
                           matrix<double>& centered) {
  const std::size_t size = centered.rows();
  for (std::size_t a = 0; a < size; ++a) {
    const double* from = products.row(a).data();
    double* to = centered.row(a).data();
    const double own = shifts[a];
    std::size_t b = 0;
    for (; b + double_lanes <= size; b += double_lanes)
      store(to + b, widen(from + b) - (own + widen(shifts + b)));
    for (; b < size; ++b) to[b] = from[b] - (own + shifts[b]);
    to[a] = std::max(0.0, to[a]);
  }
}

/// Adds, for each b below a, the area that vectors a and b span to `areas[b]`.
inline void add_areas(const matrix<double>& products, const double* squares, double* areas) {
  for (std::size_t a = 1; a < products.rows(); ++a) {
    const double* row = products.row(a).data();
    std::size_t b = 0;
    for (; b + double_lanes <= a; b += double_lanes) {
      const doubles product = widen(row + b);
      const doubles square = rounded(widen(squares + b) * squares[a]) - rounded(product * product);
      store(areas + b, widen(areas + b) + square_root(square > doubles{} ? square : doubles{}));
    }
    for (; b < a; ++b)
      areas[b] +=
          std::sqrt(std::max(0.0, rounded(squares[b] * squares[a]) - rounded(row[b] * row[b])));
  }
}

/// Sturm's count: a tridiagonal matrix less a level has as many positive pivots as it has
/// eigenvalues above that level. `couplings[i]` is the square of the entry left of diagonal i.
/// Several vectors of levels take each step together, so that their divisions overlap.
template <std::size_t Vectors = 4>
void count_eigenvalues(std::span<const double> diagonal, const double* couplings,
                       std::span<const double> levels, double* counts) {
  constexpr double least_pivot = 0x1p-500;
  constexpr std::size_t width = Vectors * double_lanes;
  for (; levels.size() >= width; levels = levels.subspan(width), counts += width) {
    doubles pivots[Vectors];
    doubles count[Vectors] = {};
    GRAPHDIM_UNROLL
    for (doubles& pivot : pivots) pivot = doubles{} + 1;
    for (std::size_t i = 0; i < diagonal.size(); ++i) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < Vectors; ++v) {
        const doubles pivot =
            (diagonal[i] - widen(&levels[v * double_lanes])) - couplings[i] / pivots[v];
        count[v] += pivot > doubles{} ? doubles{} + 1 : doubles{};
        pivots[v] = pivot == doubles{} ? doubles{} - least_pivot : pivot;
      }
    }
    std::memcpy(counts, count, sizeof count);
  }
  if constexpr (Vectors > 1) count_eigenvalues<Vectors / 2>(diagonal, couplings, levels, counts);
}
