/// Returns the copies of the points that are surely nearer, and how many points it wrote to
/// `doubts`.
inline std::pair<std::int32_t, std::size_t> count_surely_nearer(const rough_block& block,
                                                                point_index* doubts) {
  ints count{};
  std::size_t doubted = 0;
  for (std::size_t first = 0; first < block.size; first += lanes) {
    const floats twice = 2 * load<floats>(block.products + first);
    const floats high = load<floats>(block.highs + first) - twice;
    const floats low = load<floats>(block.lows + first) - twice;
    count += high < block.nearer ? load<ints>(block.copies + first) : ints{};
    const ints in_reach = low <= block.farther ? splat(1) : ints{};
    unsigned unsure = lanes_above(high < block.nearer ? ints{} : in_reach, ints{});
    for (; unsure != 0; unsure &= unsure - 1)
      doubts[doubted++] = static_cast<point_index>(first + std::size_t(std::countr_zero(unsure)));
  }
  return {sum_of_lanes(count), doubted};
}
