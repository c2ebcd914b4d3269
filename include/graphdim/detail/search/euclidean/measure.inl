// `euclidean_distance`, bit for bit, with its partial sums in vector lanes.

/// Adds the squared differences in some columns, for each of `Height` rows `a` and `Width` rows
/// `b`. `sums` is by a, `step` apart, then by b.
template <std::size_t Height, std::size_t Width, class Scalar>
class square_sums {
 public:
  GRAPHDIM_ALWAYS_INLINE static void add(matrix_view<Scalar> from, const point_index* a,
                                         matrix_view<Scalar> to, const point_index* b,
                                         index_range columns, double* sums, std::size_t step) {
    square_sums tile;
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < Height; ++i) tile.a_[i] = from.row(a[i]).data();
    GRAPHDIM_UNROLL
    for (std::size_t j = 0; j < Width; ++j) tile.b_[j] = to.row(b[j]).data();
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < Height; ++i) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < Width * parts; ++v)
        tile.sums_[i][v] =
            columns.begin == 0 ? doubles{} : load<doubles>(sums + i * step + v * double_lanes);
    }
    // Subtracting by a multiplication with a -1 that the compiler cannot see is just as exact, and
    // moves that work from the busy adders to the idle multipliers.
    const doubles minus_one = rounded(doubles{} - 1);
    std::size_t c = columns.begin;
    for (; c + partial_sums <= columns.end; c += partial_sums)
      tile.template add_columns<true>(c, partial_sums, minus_one);
    if (c < columns.end) tile.template add_columns<false>(c, columns.end - c, minus_one);
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < Height; ++i) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < Width * parts; ++v)
        store(sums + i * step + v * double_lanes, tile.sums_[i][v]);
    }
  }

 private:
  static constexpr std::size_t parts = partial_sums / double_lanes;

  template <bool Whole>
  GRAPHDIM_ALWAYS_INLINE void add_columns(std::size_t first, std::size_t count, doubles minus_one) {
    GRAPHDIM_UNROLL
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t skipped = std::min(part * double_lanes, count);
      const std::size_t c = first + skipped;
      doubles x[Height];
      GRAPHDIM_UNROLL
      for (std::size_t i = 0; i < Height; ++i)
        x[i] = Whole ? widen(a_[i] + c) : widen_first(a_[i] + c, count - skipped);
      GRAPHDIM_UNROLL
      for (std::size_t j = 0; j < Width; ++j) {
        const doubles y = Whole ? widen(b_[j] + c) : widen_first(b_[j] + c, count - skipped);
        GRAPHDIM_UNROLL
        for (std::size_t i = 0; i < Height; ++i) {
          const doubles difference =
              lanes > 4 && (Height == 1 || i > 0) ? y * minus_one + x[i] : x[i] - y;
          sums_[i][j * parts + part] += rounded(difference * difference);
        }
      }
    }
  }

  const Scalar* a_[Height];
  const Scalar* b_[Width];
  doubles sums_[Height][Width * parts];
};

template <class Scalar>
void add_squares_of(matrix_view<Scalar> from, std::span<const point_index> a,
                    matrix_view<Scalar> to, std::span<const point_index> b, index_range columns,
                    double* sums) {
  // As many sums as the registers hold.
  constexpr std::size_t height = lanes == 16 ? 4 : 1;
  constexpr std::size_t width = lanes >= 8 ? 4 : 1;
  const std::size_t step = b.size() * partial_sums;
  std::size_t i = 0;
  for (; height > 1 && b.size() % width == 0 && i + height <= a.size(); i += height)
    for (std::size_t j = 0; j < b.size(); j += width)
      square_sums<height, width, Scalar>::add(from, &a[i], to, &b[j], columns,
                                              sums + i * step + j * partial_sums, step);
  for (; i < a.size(); ++i) {
    std::size_t j = 0;
    for (; width > 1 && j + width <= b.size(); j += width)
      square_sums<1, width, Scalar>::add(from, &a[i], to, &b[j], columns,
                                         sums + i * step + j * partial_sums, step);
    for (; j < b.size(); ++j)
      square_sums<1, 1, Scalar>::add(from, &a[i], to, &b[j], columns,
                                     sums + i * step + j * partial_sums, step);
  }
}

inline void add_squares(const point_block& from, std::span<const point_index> a,
                        const point_block& to, std::span<const point_index> b, index_range columns,
                        double* sums) {
  if (to.is_float()) return add_squares_of(from.as<float>(), a, to.as<float>(), b, columns, sums);
  add_squares_of(from.as<double>(), a, to.as<double>(), b, columns, sums);
}

/// The square root of each pair's partial sums, added from first to last.
inline void roots_of_sums(const double* sums, std::size_t count, double* out) {
  std::size_t i = 0;
  for (; i + double_lanes <= count; i += double_lanes, sums += double_lanes * partial_sums) {
    double by_sum[partial_sums * double_lanes];
    GRAPHDIM_UNROLL
    for (std::size_t first = 0; first < partial_sums; first += double_lanes)
      transpose_square(sums + first, partial_sums, by_sum + first * double_lanes, double_lanes);
    doubles total = widen(by_sum);
    GRAPHDIM_UNROLL
    for (std::size_t j = 1; j < partial_sums; ++j) total += widen(by_sum + j * double_lanes);
    store(out + i, square_root(total));
  }
  for (; i < count; ++i, sums += partial_sums) {
    double total = sums[0];
    GRAPHDIM_UNROLL
    for (std::size_t j = 1; j < partial_sums; ++j) total += sums[j];
    out[i] = std::sqrt(total);
  }
}

/// With few columns the lanes hold queries instead.
template <class Scalar, std::size_t... Lane>
GRAPHDIM_ALWAYS_INLINE void measure_gathered(const double* from, const kd_tree& tree,
                                             const point_index* positions, std::size_t count,
                                             double* out, std::index_sequence<Lane...>) {
  const Scalar* blocks = tree.blocks.as<Scalar>().data();
  const std::size_t end = tree.columns * leaf_size;
  for (std::size_t i = 0; i < count * leaf_size; i += double_lanes) {
    const Scalar* points[] = {blocks + positions[i + Lane] / leaf_size * end +
                              positions[i + Lane] % leaf_size...};
    doubles sum{};
    for (std::size_t at = 0; at < end; at += leaf_size) {
      const doubles difference = widen(from + at + i % leaf_size) - doubles{points[Lane][at]...};
      sum += rounded(difference * difference);
    }
    store(out + i, square_root(sum));
  }
}

inline void measure_in_tree(const double* from, const kd_tree& tree, const point_index* positions,
                            std::size_t count, double* out) {
  constexpr std::make_index_sequence<double_lanes> each;
  if (tree.blocks.is_float())
    return measure_gathered<float>(from, tree, positions, count, out, each);
  measure_gathered<double>(from, tree, positions, count, out, each);
}
