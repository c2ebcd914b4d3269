// Each entry is summed in order and without fused multiply-add, so every instruction set gives the
// same bits. A *panel* holds two vectors' worth of a factor's vectors, side by side.

/// Copies `count` values, less their means if there are any.
template <class Scalar, class Source>
GRAPHDIM_ALWAYS_INLINE void copy_centered(const Source* from, const double* means,
                                          std::size_t count, Scalar* to) {
  constexpr std::size_t width = width_of<vector_of<Scalar>>;
  std::size_t i = 0;
  if constexpr (std::is_same_v<Scalar, float>) {
    for (; i + width <= count; i += width) store(to + i, load<floats>(from + i));
    for (; i < count; ++i) to[i] = from[i];
  } else {
    for (; i + width <= count; i += width)
      store(to + i, widen(from + i) - (means ? widen(means + i) : doubles{}));
    if (i < count) {
      const doubles less = means ? widen_first(means + i, count - i) : doubles{};
      store(to + i, widen_first(from + i, count - i) - less);
    }
  }
}

template <class Scalar>
class multiplier {
 public:
  static void add_products(const factor& a, const factor& b, const product_part& part,
                           Scalar* out) {
    const std::size_t rows = part.rows.end - part.rows.begin;
    const std::size_t room =
        round_up(std::min(part.depth.end - part.depth.begin, most_depth), width) * panel;
    const buffer<Scalar> scratch((round_up(rows, panel) / panel + 2) * room);
    Scalar* const staging = scratch.data();
    Scalar* const packed = staging + room;
    Scalar* const left = packed + room;
    const std::size_t columns = part.is_lower ? part.rows.end : part.columns.end;
    for (std::size_t first = part.depth.begin; first < part.depth.end; first += most_depth) {
      const index_range depth{first, std::min(first + most_depth, part.depth.end)};
      for (std::size_t i = 0; i < rows; i += panel)
        pack(a, part.rows.begin + i, depth, staging, left + i / panel * room);
      for (std::size_t j = part.columns.begin; j < columns; j += panel) {
        const bool is_left = part.is_lower && j >= part.rows.begin;
        const Scalar* right = is_left ? left + (j - part.rows.begin) / panel * room : packed;
        if (!is_left) pack(b, j, depth, staging, packed);
        const std::size_t top = part.is_lower ? j - std::min(j, part.rows.begin) : 0;
        for (std::size_t i = top; i < rows; i += height) {
          add_tile(left + i / panel * room + i % panel, right, depth.end - depth.begin,
                   out + (part.rows.begin + i) * b.size() + j, b.size(), std::min(height, rows - i),
                   std::min(panel, b.size() - j));
        }
      }
    }
  }

 private:
  using vector = vector_of<Scalar>;
  static constexpr std::size_t width = width_of<vector>;
  static constexpr std::size_t panel = 2 * width;
  /// As many rows of sums as the registers hold.
  static constexpr std::size_t height = std::min<std::size_t>(panel, lanes == 16 ? 8 : 4);
  /// Keeps a panel in the first cache.
  static constexpr std::size_t most_depth = 192;

  static void pack(const factor& from, std::size_t first, index_range depth, Scalar* staging,
                   Scalar* to) {
    if constexpr (std::is_same_v<Scalar, double>)
      if (!from.values.is_float()) return pack_from<double>(from, first, depth, staging, to);
    pack_from<float>(from, first, depth, staging, to);
  }

  /// Lanes past the factor's last vector get zeros.
  template <class Source>
  static void pack_from(const factor& from, std::size_t first, index_range depth, Scalar* staging,
                        Scalar* to) {
    const matrix_view<Source> values = from.values.as<Source>();
    const std::size_t count = std::min(panel, from.size() - first);
    const std::size_t length = depth.end - depth.begin;
    const std::size_t start = from.by_column ? first : depth.begin;
    const double* means = from.means.empty() ? nullptr : &from.means[start];
    if (from.by_column) {
      if (count < panel) std::memset(to, 0, length * panel * sizeof(Scalar));
      for (std::size_t k = 0; k < length; ++k)
        copy_centered(&values.row(depth.begin + k)[start], means, count, to + k * panel);
      return;
    }
    const std::size_t step = round_up(length, width);
    for (std::size_t i = 0; i < count; ++i)
      copy_centered(&values.row(first + i)[start], means, length, staging + i * step);
    std::memset(staging + count * step, 0, (panel - count) * step * sizeof(Scalar));
    for (std::size_t k = 0; k < length; k += width)
      for (std::size_t i = 0; i < panel; i += width)
        transpose_square(staging + i * step + k, step, to + k * panel + i, panel);
  }

  static void add_tile(const Scalar* left, const Scalar* right, std::size_t depth, Scalar* out,
                       std::size_t step, std::size_t rows, std::size_t columns) {
    if (rows == height && columns == panel) return add_whole_tile(left, right, depth, out, step);
    Scalar tile[height * panel] = {};
    for (std::size_t r = 0; r < rows; ++r) std::copy_n(out + r * step, columns, tile + r * panel);
    add_whole_tile(left, right, depth, tile, panel);
    for (std::size_t r = 0; r < rows; ++r) std::copy_n(tile + r * panel, columns, out + r * step);
  }

  [[gnu::noinline]] static void add_whole_tile(const Scalar* left, const Scalar* right,
                                               std::size_t depth, Scalar* out, std::size_t step) {
    vector sums[height][2];
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < height; ++r) {
      sums[r][0] = load<vector>(out + r * step);
      sums[r][1] = load<vector>(out + r * step + width);
    }
    for (std::size_t at = 0; at < depth * panel; at += panel) {
      const auto first = load<vector>(right + at);
      const auto second = load<vector>(right + at + width);
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < height; ++r) {
        sums[r][0] += rounded(first * left[at + r]);
        sums[r][1] += rounded(second * left[at + r]);
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < height; ++r) {
      store(out + r * step, sums[r][0]);
      store(out + r * step + width, sums[r][1]);
    }
  }
};
