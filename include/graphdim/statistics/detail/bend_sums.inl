/// For each axis a and each point j, adds to `sums` the sum over the points i of
/// y(a, i) y(a, j) g^2, where g is the dot product of i and j on the axes before a. Points come in
/// blocks of 16, and a pair of two blocks is taken once and doubled. `scores` and `sums` are by
/// axis, and then by point.
inline void add_bend_sums(matrix_view<float> scores, float* sums) {
  constexpr std::size_t block = 16;
  constexpr std::size_t height = 4;
  const std::size_t count = scores.columns();
  for (std::size_t i = 0; i < count; i += height) {
    const std::size_t own_block = i / block * block;
    for (std::size_t j = 0; j < own_block + block; j += lanes) {
      const float weight = j < own_block ? 2 : 1;
      floats dots[height] = {};
      for (std::size_t at = 0; at < scores.rows() * count; at += count) {
        const auto others = load<floats>(scores.data() + at + j);
        floats sum{};
        GRAPHDIM_UNROLL
        for (std::size_t r = 0; r < height; ++r) {
          const floats product = rounded(others * scores.data()[at + i + r]);
          sum += rounded(product * (dots[r] * dots[r]));
          dots[r] += product;
        }
        store(sums + at + j, load<floats>(sums + at + j) + sum * weight);
      }
    }
  }
}
