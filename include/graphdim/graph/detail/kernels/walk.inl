// The float filter: a packet of queries walks the kd-tree from its home leaf outwards.

class walker {
 public:
  explicit walker(walk_packet& packet)
      : packet_(packet),
        columns_(packet.tree->columns),
        rows_(packet.direct ? packet.tree->rows.as<float>().data() : nullptr),
        boxes_(packet.direct ? packet.tree->boxes.as<float>().data() : nullptr) {}

  bool run() {
    std::fill_n(packet_.best.data(), (packet_.k + batch) * lanes, no_limit);
    std::fill_n(waiting_, batch * lanes, no_limit);
    store(packet_.limit.data(), limit() | packet_.slot_mask);

    struct pending {
      std::int32_t gap[lanes];
      kd_node node;
    } stack[64];
    pending* top = stack;
    kd_node node = packet_.tree->root;
    for (; node.leaves > 1; ++top) {
      const bool home_is_left = packet_.home_leaf < node.right().first_leaf;
      top->node = home_is_left ? node.right() : node.left();
      store(top->gap, gap_to(top->node));
      node = home_is_left ? node.left() : node.right();
    }
    for (;;) {
      if (node.leaves > 1) {
        const ints left = gap_to(node.left());
        const ints right = gap_to(node.right());
        const unsigned want_left = lanes_within(left, limit());
        const unsigned want_right = lanes_within(right, limit());
        const unsigned wanting = want_left | want_right;
        const bool left_first =
            2 * std::popcount(lanes_above(right, left) & wanting) > std::popcount(wanting);
        const std::size_t first = left_first ? 1 : 0;
        const std::size_t both = want_left != 0 && want_right != 0 ? 1 : 0;
        // Without branches: the child to visit first ends on top, and an unwanted one above it.
        const std::size_t left_slot = (both & first) | (want_left == 0 ? 1 : 0);
        store(top[left_slot].gap, left);
        top[left_slot].node = node.left();
        store(top[1 - left_slot].gap, right);
        top[1 - left_slot].node = node.right();
        top += both + (wanting != 0 ? 1 : 0);
      } else if (!scan(node)) {
        return false;
      }
      do {
        if (top == stack) return finish();
        --top;
      } while (lanes_within(load<ints>(top->gap), limit()) == 0);
      node = top->node;
    }
  }

 private:
  static constexpr std::size_t longest_short_list = 12;

  GRAPHDIM_INLINE ints limit() const { return load<ints>(packet_.limit.data()); }
  GRAPHDIM_INLINE floats query(std::size_t c) const {
    return load<floats>(&packet_.queries[c * lanes]);
  }
  GRAPHDIM_INLINE ints unless_own(point_index label, ints key) const {
    const auto own = load<ints>(packet_.label.data());
    return own == splat(static_cast<std::int32_t>(label)) ? splat(no_limit) : key;
  }

  template <class Scalar>
  GRAPHDIM_INLINE void convert(const Scalar* from, std::size_t count) const {
    constexpr std::size_t width = sizeof(doubles) / sizeof(double);
    const double factor = 2 * packet_.tree->scale;
    const double* origin = packet_.half_origin.data();
    float* to = packet_.converted.data();
    for (std::size_t i = 0; i < count; i += width)
      narrow(to + i, (widen(from + i) * 0.5 - widen(origin + i)) * factor);
  }

  const float* converted(const point_block& values, std::size_t first, std::size_t count) const {
    if (values.is_float()) {
      convert(values.as<float>().data() + first, count);
    } else {
      convert(values.as<double>().data() + first, count);
    }
    return packet_.converted.data();
  }

  GRAPHDIM_INLINE ints gap_to(kd_node node) const {
    const std::size_t first = 2 * columns_ * node.id;
    const float* box =
        boxes_ ? boxes_ + first : converted(packet_.tree->boxes, first, 2 * columns_);
    floats sum{};
    for (std::size_t c = 0; c < columns_; ++c)
      sum = add_gap(sum, query(c), box[c], box[columns_ + c]);
    const point_index* labels = packet_.labels.of_node;
    return labels ? unless_own(labels[node.id], bits_of(sum)) : bits_of(sum);
  }

  /// Logs the leaf's points that are within the limit of any lane, and lowers the limits.
  bool scan(kd_node leaf) {
    if (logged_ + walk_leaf >= static_cast<std::size_t>(packet_.slot_mask)) return false;
    ++packet_.leaves_scanned;
    const std::size_t begin = walk_leaf * leaf.first_leaf;
    const std::size_t columns = columns_;
    const float* rows = rows_ ? rows_ + begin * columns
                              : converted(packet_.tree->rows, begin * columns, walk_leaf * columns);
    std::int32_t squares[walk_leaf * lanes];
    unsigned hits = 0;
    for (std::size_t first = 0; first < walk_leaf; first += 8, rows += 8 * columns) {
      floats sums[8];
      GRAPHDIM_UNROLL
      for (floats& sum : sums) sum = floats{};
      for (std::size_t c = 0; c < columns; ++c) {
        GRAPHDIM_UNROLL
        for (std::size_t i = 0; i < 8; ++i) {
          const floats difference = query(c) - rows[i * columns + c];
          sums[i] = multiply_add(difference, difference, sums[i]);
        }
      }
      GRAPHDIM_UNROLL
      for (std::size_t i = 0; i < 8; ++i) {
        store(squares + (first + i) * lanes, sums[i]);
        hits |= (lanes_within(bits_of(sums[i]), limit()) != 0 ? 1U : 0U) << (first + i);
      }
    }
    hits &= (1U << std::min(walk_leaf, packet_.tree->size - begin)) - 1;
    if (hits != 0) keep(begin, squares, hits);
    return true;
  }

  void keep(std::size_t begin, const std::int32_t* squares, unsigned hits) {
    const std::int32_t mask = packet_.slot_mask;
    const point_index* labels = packet_.labels.of_point;
    std::int32_t* keys = &packet_.log_keys[logged_ * lanes];
    std::size_t count = 0;
    for (; hits != 0; hits &= hits - 1, ++count) {
      const auto i = static_cast<std::size_t>(std::countr_zero(hits));
      const auto position = static_cast<point_index>(begin + i);
      const ints key =
          (load<ints>(squares + i * lanes) & ~mask) | static_cast<std::int32_t>(logged_ + count);
      store(keys + count * lanes, unless_own(labels ? labels[position] : position, key));
      packet_.log_positions[logged_ + count] = position;
    }
    logged_ += count;

    std::int32_t* best = packet_.best.data();
    if (packet_.k <= 6) {
      insert_all<6>(best, keys, count);
    } else if (packet_.k <= longest_short_list) {
      insert_all<longest_short_list>(best, keys, count);
    } else {
      insert_batched(best, packet_.k, waiting_, keys, count, limit());
    }
    lower_limits();
  }

  GRAPHDIM_INLINE ints kth_key() const {
    return load<ints>(&packet_.best[(packet_.k - 1) * lanes]);
  }

  GRAPHDIM_INLINE void lower_limits() {
    const ints infinity = bits_of(splat(std::numeric_limits<float>::infinity()));
    const floats square = from_bits(lesser(kth_key() | packet_.slot_mask, infinity));
    const floats widened = square * packet_.growth + load<floats>(packet_.slack.data());
    store(packet_.limit.data(), lesser(limit(), bits_of(widened) | packet_.slot_mask));
  }

  bool finish() {
    if (packet_.k > longest_short_list) merge_batch(packet_.best.data(), packet_.k, waiting_);
    lower_limits();
    packet_.close.clear();
    const ints kth = kth_key();
    const ints last = limit();
    for (std::size_t slot = 0; slot < logged_; ++slot) {
      const auto key = load<ints>(&packet_.log_keys[slot * lanes]);
      for (unsigned m = lanes_above(key, kth) & ~lanes_above(key, last); m != 0; m &= m - 1)
        add_close(packet_, static_cast<std::uint32_t>(std::countr_zero(m)), slot);
    }
    return true;
  }

  walk_packet& packet_;
  std::size_t columns_;
  const float* rows_;
  const float* boxes_;
  std::size_t logged_ = 0;
  std::int32_t waiting_[batch * lanes];
};

inline bool walk(walk_packet& packet) { return walker(packet).run(); }
