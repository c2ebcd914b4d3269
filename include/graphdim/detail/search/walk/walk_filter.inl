// The walk's float filter. It screens a leaf for one query at a time, with the points in the lanes.
// The few points that pass are then measured against a whole group of queries, with the queries in
// the lanes. Those keys go to the group's *log*, and the k smallest of each lane set its limit.

class walk_filter {
 public:
  explicit walk_filter(walk_packet& queries) : packet_(queries), columns_(queries.tree->columns) {}

  /// False if a log filled up.
  bool run() {
    std::fill(packet_.best.begin(), packet_.best.end(), no_limit);
    for (std::int32_t& limit : packet_.limit) limit |= packet_.entry_mask;
    descend(*this, packet_, packet_.tree->height, 0, packet_.active);
    if (log_is_full_) {
      packet_.limit = limits_reached_;
      return false;
    }
    packet_.close_count.fill(0);
    for (std::size_t group = 0; group < groups; ++group) finish(group);
    return true;
  }

  GRAPHDIM_ALWAYS_INLINE static ints key_of(floats square) { return bits_of(square); }
  const float* boxes(std::size_t row) const {
    return in_float(packet_.tree->boxes, row, 2 * fanout);
  }
  static const std::int32_t* limits(std::size_t) { return nullptr; }
  static void lower_slot_limit(std::size_t, std::size_t, std::size_t) {}

  bool scan(std::size_t leaf, query_set visitors) {
    packet_.on_scan();
    packet_.leaves_scanned += static_cast<std::size_t>(std::popcount(visitors));
    const float* block = in_float(packet_.tree->blocks, leaf, leaf_size);
    const std::uint32_t present = ~0U >> (leaf_size - packet_.tree->points_in(leaf));
    std::uint32_t passed[groups] = {};
    for (query_set rest = visitors; rest != 0;) screen(block, take_next(rest), passed);
    std::uint32_t busy = 0;
    for (std::size_t group = 0; group < groups; ++group)
      busy |= (passed[group] != 0 ? 1U : 0U) << group;
    for (std::uint32_t rest = busy; rest != 0; rest &= rest - 1)
      rank_points(first_of(rest), block, leaf, passed[first_of(rest)] & present, visitors);
    return busy != 0;
  }

 private:
  static constexpr std::size_t groups = leaf_size / lanes;

  /// A row of the tree as the filter sees it. It has `per_column` values for each column.
  GRAPHDIM_ALWAYS_INLINE const float* in_float(const point_block& values, std::size_t row,
                                               std::size_t per_column) const {
    if (packet_.half_origin.empty()) return values.as<float>().row(row).data();
    return values.is_float() ? convert(values.as<float>().row(row).data(), per_column)
                             : convert(values.as<double>().row(row).data(), per_column);
  }

  template <class Scalar>
  const float* convert(const Scalar* from, std::size_t per_column) const {
    const double factor = 2 * packet_.tree->scale;
    float* to = packet_.converted.data();
    for (const double origin : packet_.half_origin) {
      for (std::size_t i = 0; i < per_column; i += double_lanes)
        narrow(to + i, (widen(from + i) * 0.5 - origin) * factor);
      from += per_column;
      to += per_column;
    }
    return packet_.converted.data();
  }

  /// Marks, for each query's group, the points of the leaf that are within the query's limit.
  GRAPHDIM_ALWAYS_INLINE void screen(const float* block, query_batch batch,
                                     std::uint32_t* passed) const {
    const float* queries[at_once];
    floats sums[at_once][groups];
    GRAPHDIM_UNROLL
    for (std::size_t j = 0; j < at_once; ++j) {
      queries[j] = &packet_.coordinates[batch[j] * columns_];
      GRAPHDIM_UNROLL
      for (floats& sum : sums[j]) sum = floats{};
    }
    for (std::size_t c = 0; c < columns_; ++c) {
      GRAPHDIM_UNROLL
      for (std::size_t i = 0; i < groups; ++i) {
        const auto points = load<floats>(block + c * leaf_size + i * lanes);
        GRAPHDIM_UNROLL
        for (std::size_t j = 0; j < at_once; ++j) {
          const floats difference = queries[j][c] - points;
          sums[j][i] = multiply_add(difference, difference, sums[j][i]);
        }
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t j = 0; j < at_once; ++j) {
      std::uint32_t beyond = 0;
      GRAPHDIM_UNROLL
      for (std::size_t i = 0; i < groups; ++i)
        beyond |= lanes_above(bits_of(sums[j][i]), splat(packet_.limit[batch[j]])) << (i * lanes);
      passed[batch[j] / lanes] |= ~beyond;
    }
  }

  std::size_t log_length() const { return static_cast<std::size_t>(packet_.entry_mask) + 1; }
  std::int32_t* best(std::size_t group) const {
    return &packet_.best[group * packet_.ranks * lanes];
  }
  std::int32_t* waiting(std::size_t group) const { return best(group + 1) - batch_size * lanes; }
  GRAPHDIM_ALWAYS_INLINE ints limit(std::size_t group) const {
    return load<ints>(&packet_.limit[group * lanes]);
  }
  GRAPHDIM_ALWAYS_INLINE ints kth_key(std::size_t group) const {
    return load<ints>(best(group) + (packet_.k - 1) * lanes);
  }

  /// For a full log. Keeps the limits for the next attempt, and ends the descent with limits that
  /// nothing passes.
  void give_up() {
    if (!std::exchange(log_is_full_, true)) limits_reached_ = packet_.limit;
    packet_.limit.fill(-1);
  }

  /// Logs the given points of a leaf for one group, and lowers its limits.
  void rank_points(std::size_t group, const float* block, std::size_t leaf, std::uint32_t points,
                   query_set visitors) {
    if (logged_[group] + leaf_size >= log_length()) give_up();
    if (log_is_full_) return;
    const std::size_t first = group * log_length() + logged_[group];
    std::int32_t* keys = &packet_.log_keys[first * lanes];
    const float* queries = &packet_.by_column[group * lanes];
    const auto own = load<ints>(&packet_.label[group * lanes]);
    // A query that is not visiting may come later, and must not see these points twice.
    const ints absent = (splat(static_cast<std::int32_t>(visitors >> (group * lanes))) &
                         load<ints>(single_bits.data())) == 0
                            ? splat(no_limit)
                            : ints{};
    const std::int32_t mask = packet_.entry_mask;

    const std::size_t columns = columns_;
    auto entry = static_cast<std::int32_t>(logged_[group]);
    std::size_t count = 0;
    for (; points != 0; points &= points - 1, ++count, ++entry) {
      const auto position = static_cast<point_index>(leaf * leaf_size + first_of(points));
      floats sum{};
      for (std::size_t c = 0; c < columns; ++c) {
        const floats difference =
            load<floats>(queries + c * leaf_size) - block[c * leaf_size + first_of(points)];
        sum = multiply_add(difference, difference, sum);
      }
      const ints label = splat(static_cast<std::int32_t>(packet_.label_of(position)));
      store(keys + count * lanes,
            own == label ? splat(no_limit) : (bits_of(sum) & ~mask) | entry | absent);
      packet_.log_positions[first + count] = position;
    }
    logged_[group] += count;

    if (packet_.k <= longest_short_list / 2) {
      insert_all<longest_short_list / 2>(best(group), keys, count);
    } else if (packet_.k <= longest_short_list) {
      insert_all<longest_short_list>(best(group), keys, count);
    } else {
      insert_batched(best(group), packet_.k, waiting(group), keys, count, limit(group));
    }
    lower_limits(group);
  }

  GRAPHDIM_ALWAYS_INLINE void lower_limits(std::size_t group) {
    const ints infinity = bits_of(splat(std::numeric_limits<float>::infinity()));
    const floats square = from_bits(lesser(kth_key(group) | packet_.entry_mask, infinity));
    const floats widened = square * packet_.growth + load<floats>(&packet_.slack[group * lanes]);
    store(&packet_.limit[group * lanes],
          lesser(limit(group), bits_of(widened) | packet_.entry_mask));
  }

  /// Looks up the k best of each lane in the log, and lists the other points within its limit.
  void finish(std::size_t group) {
    packet_.log_positions[(group + 1) * log_length() - 1] = 0;  // where an empty key points
    if (packet_.k > longest_short_list) merge_batch(best(group), packet_.k, waiting(group));
    lower_limits(group);
    const ints kth = kth_key(group);
    const ints last = lesser(limit(group), splat(no_limit - 1));
    const point_index* log = &packet_.log_positions[group * log_length()];
    const std::int32_t mask = packet_.entry_mask;
    ints found{};
    for (std::size_t rank = 0; rank < packet_.k; ++rank) {
      const std::int32_t* keys = best(group) + rank * lanes;
      point_index* nearest = &packet_.nearest[rank * leaf_size + group * lanes];
      found += load<ints>(keys) > last ? ints{} : splat(1);
      GRAPHDIM_UNROLL
      for (std::size_t lane = 0; lane < lanes; ++lane) nearest[lane] = log[keys[lane] & mask];
    }
    store(&packet_.found[group * lanes], found);
    for (std::size_t i = group * log_length(), end = i + logged_[group]; i < end; ++i) {
      const auto key = load<ints>(&packet_.log_keys[i * lanes]);
      for (unsigned m = lanes_above(key, kth) & ~lanes_above(key, last); m != 0; m &= m - 1)
        packet_.add_close(group * lanes + first_of(m), packet_.log_positions[i]);
    }
  }

  walk_packet& packet_;
  std::size_t columns_;
  std::size_t logged_[groups] = {};
  bool log_is_full_ = false;
  by_query<std::int32_t> limits_reached_;
};

inline bool walk(walk_packet& queries) { return walk_filter(queries).run(); }
