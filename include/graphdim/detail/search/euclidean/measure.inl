// `euclidean_distance`, bit for bit, with its partial sums in vector lanes.

template <class Scalar>
GRAPHDIM_ALWAYS_INLINE double wide_distance(std::span<const Scalar> a, std::span<const Scalar> b) {
  constexpr std::size_t width = double_lanes;
  doubles sums[partial_sums / width] = {};
  std::size_t c = 0;
  for (; c + partial_sums <= a.size(); c += partial_sums) {
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < partial_sums / width; ++i) {
      const doubles difference = widen(&a[c + i * width]) - widen(&b[c + i * width]);
      sums[i] += rounded(difference * difference);
    }
  }
  double partial[partial_sums];
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < partial_sums / width; ++i) store(partial + i * width, sums[i]);
  double sum = 0;
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < partial_sums; ++i) {
    if (c + i < a.size()) {
      const double difference = double{a[c + i]} - double{b[c + i]};
      partial[i] += unfused(difference * difference);
    }
    sum += partial[i];
  }
  return is_safe_sum(sum) ? std::sqrt(sum) : rescaled_distance(a, b);
}

template <class Scalar>
void measure_rows(std::span<const Scalar> from, matrix_view<Scalar> to,
                  std::span<const point_index> rows, double* out) {
  for (const point_index row : rows) *out++ = wide_distance(from, to.row(row));
}

inline void measure(const point_block& from, std::size_t row, const point_block& to,
                    std::span<const point_index> rows, double* out) {
  if (to.is_float()) return measure_rows(from.as<float>().row(row), to.as<float>(), rows, out);
  measure_rows(from.as<double>().row(row), to.as<double>(), rows, out);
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
