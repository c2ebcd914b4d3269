// Batcher's bitonic sort. It has no branch that depends on the keys.

/// Orders each pair of lanes i and i xor `Mask`.
template <std::size_t Mask, class Vector, std::size_t... Lane>
GRAPHDIM_ALWAYS_INLINE Vector order_lanes(Vector low, std::index_sequence<Lane...> each) {
  Vector high = swap_lanes<Mask>(low, each);
  order_pair(low, high);
  return __builtin_shufflevector(low, high, ((Lane ^ Mask) < Lane ? Lane + lanes : Lane)...);
}

/// Sorts each run of `Size` lanes that rises and then falls, or the reverse.
template <std::size_t Size>
GRAPHDIM_ALWAYS_INLINE ints merge_lanes(ints keys) {
  if constexpr (Size > 1) keys = merge_lanes<Size / 2>(order_lanes<Size / 2>(keys, each_lane<>()));
  return keys;
}

template <std::size_t Size>
GRAPHDIM_ALWAYS_INLINE ints sort_lanes(ints keys) {
  if constexpr (Size > 1)
    keys = merge_lanes<Size / 2>(order_lanes<Size - 1>(sort_lanes<Size / 2>(keys), each_lane<>()));
  return keys;
}

inline void sort(std::int32_t* keys, std::size_t count) {
  const std::size_t end = round_up(count, lanes);
  for (std::size_t i = count; i < end; ++i) keys[i] = std::numeric_limits<std::int32_t>::max();
  for (std::size_t i = 0; i < end; i += lanes)
    store(keys + i, sort_lanes<lanes>(load<ints>(keys + i)));
  // Keys past the end count as infinite, so a comparison with them is left out.
  for (std::size_t half = lanes; half < end; half *= 2) {
    for (std::size_t middle = half; middle < end; middle += 2 * half) {
      for (std::size_t i = 0; i < half && middle + i < end; i += lanes) {
        auto low = load<ints>(keys + middle - i - lanes);
        ints high = swap_lanes<lanes - 1>(load<ints>(keys + middle + i), each_lane<>());
        order_pair(low, high);
        store(keys + middle - i - lanes, low);
        store(keys + middle + i, high);
      }
    }
    for (std::size_t step = half / 2; step >= lanes; step /= 2) {
      for (std::size_t i = step; i < end; i = (i + lanes) | step) {
        auto low = load<ints>(keys + i - step);
        auto high = load<ints>(keys + i);
        order_pair(low, high);
        store(keys + i - step, low);
        store(keys + i, high);
      }
    }
    for (std::size_t i = 0; i < end; i += lanes)
      store(keys + i, merge_lanes<lanes>(load<ints>(keys + i)));
  }
}
