// A times B transposed. Each entry is summed in column order without fused multiply-add, so every
// instruction set gives the same bits.

template <class Scalar>
void multiply_rows(matrix_view<Scalar> a, matrix_view<Scalar> b, Scalar* out) {
  using vector = vector_of<Scalar>;
  constexpr std::size_t width = sizeof(vector) / sizeof(Scalar);
  constexpr std::size_t height = 4;
  const std::size_t columns = a.columns();
  const buffer<Scalar> panel(2 * width * columns);

  for (std::size_t j = 0; j < b.rows(); j += 2 * width) {
    const std::size_t filled = std::min(2 * width, b.rows() - j);
    for (std::size_t lane = 0; lane < 2 * width; ++lane) {
      const Scalar* row = b.row(j + std::min(lane, filled - 1)).data();
      for (std::size_t c = 0; c < columns; ++c) panel[c * 2 * width + lane] = row[c];
    }
    for (std::size_t i = 0; i < a.rows(); i += height) {
      const Scalar* rows[height];
      vector sums[height][2];
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < height; ++r) {
        rows[r] = a.row(std::min(i + r, a.rows() - 1)).data();
        sums[r][0] = sums[r][1] = vector{};
      }
      for (std::size_t c = 0; c < columns; ++c) {
        const auto first = load<vector>(&panel[c * 2 * width]);
        const auto second = load<vector>(&panel[c * 2 * width + width]);
        GRAPHDIM_UNROLL
        for (std::size_t r = 0; r < height; ++r) {
          sums[r][0] += rounded(first * rows[r][c]);
          sums[r][1] += rounded(second * rows[r][c]);
        }
      }
      Scalar tile[height][2 * width];
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < height; ++r) {
        store(tile[r], sums[r][0]);
        store(tile[r] + width, sums[r][1]);
      }
      for (std::size_t r = 0; r < height && i + r < a.rows(); ++r)
        std::copy_n(tile[r], filled, out + (i + r) * b.rows() + j);
    }
  }
}
