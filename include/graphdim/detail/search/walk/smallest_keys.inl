// Keeps the smallest keys of each lane in sorted lists, with no branch that depends on one lane.

template <std::size_t Depth>
GRAPHDIM_ALWAYS_INLINE void load_list(ints (&list)[Depth], const std::int32_t* from) {
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < Depth; ++i) list[i] = load<ints>(from + i * lanes);
}

template <std::size_t Depth>
GRAPHDIM_ALWAYS_INLINE void store_list(std::int32_t* to, const ints (&list)[Depth]) {
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < Depth; ++i) store(to + i * lanes, list[i]);
}

template <std::size_t Depth>
GRAPHDIM_ALWAYS_INLINE void insert(ints (&list)[Depth], ints key) {
  GRAPHDIM_UNROLL
  for (std::size_t i = 0; i < Depth; ++i) order_pair(list[i], key);
}

/// Inserts `count` keys a lane into a list that fits the registers.
template <std::size_t Depth>
void insert_all(std::int32_t* best, const std::int32_t* keys, std::size_t count) {
  ints list[Depth];
  load_list(list, best);
  for (std::size_t i = 0; i < count; ++i) insert(list, load<ints>(keys + i * lanes));
  store_list(best, list);
}

/// Sorts a list that rises and then falls, or the reverse.
GRAPHDIM_ALWAYS_INLINE void sort_bitonic(ints (&list)[batch_size]) {
  GRAPHDIM_UNROLL
  for (std::size_t level = 1; level <= 3; ++level) {
    const std::size_t step = batch_size >> level;
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < batch_size; ++i)
      if ((i & step) == 0) order_pair(list[i], list[i + step]);
  }
}

/// Merges the sorted batch `waiting` into the first k of `best`, and empties it.
inline void merge_batch(std::int32_t* best, std::size_t k, std::int32_t* waiting) {
  ints carried[batch_size];
  load_list(carried, waiting);
  for (std::size_t rank = 0; rank < k; rank += batch_size, best += batch_size * lanes) {
    if (lanes_above(load<ints>(best + (batch_size - 1) * lanes), carried[0]) == 0) continue;
    ints kept[batch_size];
    load_list(kept, best);
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < batch_size; ++i) order_pair(kept[i], carried[batch_size - 1 - i]);
    sort_bitonic(kept);
    store_list(best, kept);
    sort_bitonic(carried);
  }
  std::fill_n(waiting, batch_size * lanes, no_limit);
}

/// For long lists: keys within `limit` wait until some lane has a whole batch.
inline void insert_batched(std::int32_t* best, std::size_t k, std::int32_t* waiting,
                           const std::int32_t* keys, std::size_t count, ints limit) {
  ints list[batch_size];
  load_list(list, waiting);
  for (std::size_t i = 0; i < count; ++i) {
    const auto key = load<ints>(keys + i * lanes);
    insert(list, key > limit ? splat(no_limit) : key);
    if (lanes_above(splat(no_limit), list[batch_size - 1]) == 0) continue;
    store_list(waiting, list);
    merge_batch(best, k, waiting);
    load_list(list, waiting);
  }
  store_list(waiting, list);
}
