// `euclidean_distance`, bit for bit, with its partial sums in vector lanes.

template <class Scalar>
GRAPHDIM_INLINE double wide_distance(std::span<const Scalar> a, std::span<const Scalar> b) {
  constexpr std::size_t width = sizeof(doubles) / sizeof(double);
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
  if (from.size() >= partial_sums) {
    for (const point_index row : rows) *out++ = wide_distance(from, to.row(row));
    return;
  }
  for (const point_index row : rows) {
    double sum = 0;
    GRAPHDIM_UNROLL
    for (std::size_t c = 0; c < partial_sums - 1; ++c) {
      if (c == from.size()) break;
      const double difference = double{from[c]} - double{to(row, c)};
      sum += unfused(difference * difference);
    }
    *out++ = is_safe_sum(sum) ? std::sqrt(sum) : rescaled_distance(from, to.row(row));
  }
}

inline void measure(const point_block& from, std::size_t row, const point_block& to,
                    std::span<const point_index> rows, double* out) {
  if (to.is_float()) return measure_rows(from.as<float>().row(row), to.as<float>(), rows, out);
  measure_rows(from.as<double>().row(row), to.as<double>(), rows, out);
}
