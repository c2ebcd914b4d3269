/// A cache line of partial sums, whatever the width of the vectors, so that every instruction set
/// adds in the same order.
template <class Scalar>
struct line_sum {
  using vector = vector_of<Scalar>;
  static constexpr std::size_t width = width_of<vector>;
  static constexpr std::size_t size = cache_line / sizeof(Scalar);
  static constexpr std::size_t parts = size / width;

  vector sums[parts] = {};

  GRAPHDIM_ALWAYS_INLINE Scalar total() {
    GRAPHDIM_UNROLL
    for (std::size_t i = parts - 1; i > 0; --i) sums[i - std::bit_floor(i)] += sums[i];
    return sum_of_lanes(sums[0]);
  }
};

template <std::size_t Rows, class Scalar>
GRAPHDIM_ALWAYS_INLINE void dot_rows(const Scalar* rows, const Scalar* other, std::size_t length,
                                     Scalar* out) {
  using line = line_sum<Scalar>;
  using vector = vector_of<Scalar>;
  line lines[Rows];
  std::size_t c = 0;
  for (; c + line::size <= length; c += line::size) {
    GRAPHDIM_UNROLL
    for (std::size_t part = 0; part < line::parts; ++part) {
      const std::size_t at = c + part * line::width;
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < Rows; ++r)
        lines[r].sums[part] +=
            rounded(load<vector>(rows + r * length + at) * load<vector>(other + at));
    }
  }
  Scalar rest[Rows] = {};
  for (; c < length; ++c) {
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < Rows; ++r) rest[r] += rounded(rows[r * length + c] * other[c]);
  }
  GRAPHDIM_UNROLL
  for (std::size_t r = 0; r < Rows; ++r) out[r] = lines[r].total() + rest[r];
}

template <std::size_t Rows, class Scalar>
GRAPHDIM_ALWAYS_INLINE void add_rows(Scalar* to, const Scalar* rows, std::size_t length,
                                     const Scalar* factors) {
  using vector = vector_of<Scalar>;
  Scalar own[Rows];
  GRAPHDIM_UNROLL
  for (std::size_t r = 0; r < Rows; ++r) own[r] = factors[r];
  std::size_t c = 0;
  for (; c + width_of<vector> <= length; c += width_of<vector>) {
    auto sum = load<vector>(to + c);
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < Rows; ++r)
      sum += rounded(load<vector>(rows + r * length + c) * own[r]);
    store(to + c, sum);
  }
  for (; c < length; ++c) {
    Scalar sum = to[c];
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < Rows; ++r) sum += rounded(rows[r * length + c] * own[r]);
    to[c] = sum;
  }
}

template <class Scalar>
void dot_products(matrix_view<Scalar> rows, const Scalar* other, Scalar* out) {
  std::size_t i = 0;
  if constexpr (lanes >= 8)
    for (; i + 4 <= rows.rows(); i += 4)
      dot_rows<4>(rows.row(i).data(), other, rows.columns(), out + i);
  for (; i < rows.rows(); ++i) dot_rows<1>(rows.row(i).data(), other, rows.columns(), out + i);
}

template <class Scalar>
void add_multiples(Scalar* to, matrix_view<Scalar> rows, const Scalar* factors) {
  std::size_t i = 0;
  for (; i + 4 <= rows.rows(); i += 4)
    add_rows<4>(to, rows.row(i).data(), rows.columns(), factors + i);
  for (; i < rows.rows(); ++i) add_rows<1>(to, rows.row(i).data(), rows.columns(), factors + i);
}
