// The Gram search's filter: sketches, their products, and two passes over a query's keys.

/// Writes the scaled offsets of some columns from the centre, and zeros up to a whole block.
template <class Scalar>
GRAPHDIM_ALWAYS_INLINE void write_offsets(const Scalar* row, const Scalar* center,
                                          std::size_t count, double scale, float* out) {
  std::size_t c = 0;
  for (; c + double_lanes <= count; c += double_lanes)
    narrow(out + c, (widen(row + c) - widen(center + c)) * scale);
  if (c < count)
    narrow(out + c, (widen_first(row + c, count - c) - widen_first(center + c, count - c)) * scale);
}

/// Rounds one block of offsets, and returns its step. Word w gets columns w and w + `words`.
GRAPHDIM_ALWAYS_INLINE float round_block(const float* offsets, std::size_t words,
                                         std::int32_t* out) {
  floats squares{};
  for (std::size_t c = 0; c < 2 * words; c += lanes)
    squares = multiply_add(load<floats>(offsets + c), load<floats>(offsets + c), squares);
  constexpr float least = block_sketch::least_length;
  const float step =
      first_lane(square_root(splat(std::max(sum_of_lanes(squares), least * least)))) /
      block_sketch::length;
  const float factor = 1 / step;
  for (std::size_t w = 0; w < words; w += lanes)
    store(out + w, pair_words(load<floats>(offsets + w) * factor,
                              load<floats>(offsets + words + w) * factor));
  return step;
}

template <class Scalar>
void sketch_panel_of(const panel_source& source, const block_sketch& sketch, std::size_t panel) {
  constexpr std::size_t most_words = block_sketch::block_words;
  const matrix_view<Scalar> points = source.points->as<Scalar>();
  const Scalar* center = source.centers->as<Scalar>().row(source.cell).data();
  alignas(cache_line) std::int32_t rounded_rows[leaf_size * most_words];
  // Two rooms in turns: a row is rounded only once its stores have had time to land.
  alignas(cache_line) float offsets[2][block_sketch::block_columns + lanes];
  for (std::size_t block = 0; block < sketch.blocks(); ++block) {
    const std::size_t first = sketch.first_column(block);
    const std::size_t count = sketch.columns_in(block);
    const std::size_t words = (count + 1) / 2;
    if (block == 0 || count < block_sketch::block_columns) std::memset(offsets, 0, sizeof offsets);
    float* steps = sketch.steps_of(panel, block);
    for (std::size_t i = 0; i <= leaf_size; ++i) {
      if (i < leaf_size) {
        const point_index row = source.rows[i];
        const Scalar* from = (row == no_point ? center : points.row(row).data()) + first;
        if (const point_index later = source.rows[(i + 2) % leaf_size]; later != no_point)
          prefetch(points.row(later).subspan(first, count));
        write_offsets(from, center + first, count, source.scale, offsets[i % 2]);
      }
      if (i > 0)
        steps[i - 1] = round_block(offsets[1 - i % 2], words, rounded_rows + (i - 1) * most_words);
    }
    for (std::size_t i = 0; i < leaf_size; i += lanes) {
      std::int32_t* to = &sketch.values[(panel * leaf_size + i / stripe * stripe) * sketch.words +
                                        block * most_words * stripe + i % stripe];
      for (std::size_t w = 0; w < words; w += lanes)
        transpose_square(rounded_rows + i * most_words + w, most_words, to + w * stripe, stripe);
    }
  }
}

inline void sketch_panel(const panel_source& source, const block_sketch& sketch,
                         std::size_t panel) {
  if (source.points->is_float()) return sketch_panel_of<float>(source, sketch, panel);
  sketch_panel_of<double>(source, sketch, panel);
}

/// Takes in one block of columns. The blocks must come in order. Expects an asking query.
inline void multiply_panels(const gram_tile& tile, std::size_t block) {
  const std::size_t all_words = tile.points->words;
  const std::size_t words = (tile.points->columns_in(block) + 1) / 2;
  const std::size_t skipped = block * block_sketch::block_words * stripe;
  const std::int32_t* queries =
      &tile.queries->values[tile.query_panel * leaf_size * all_words + skipped];
  const std::int32_t* points =
      &tile.points->values[tile.point_panel * leaf_size * all_words + skipped];
  const float* query_steps = tile.queries->steps_of(tile.query_panel, block);
  const float* point_steps = tile.points->steps_of(tile.point_panel, block);
  const bool is_first = tile.points->first_column(block) == 0;
  const bool is_last = tile.points->ends_rows(block);
  const std::size_t stride = tile.stride;

  for (std::size_t first = 0; first < leaf_size; first += tile_height) {
    if ((tile.asking >> first & first_queries(tile_height)) == 0) continue;
    const std::int32_t* rows[tile_height];
    const std::int32_t* start = queries + first / stripe * stripe * all_words + first % stripe;
    GRAPHDIM_UNROLL
    for (std::size_t r = 0; r < tile_height; ++r)
      rows[r] = start + r / stripe * stripe * all_words + r % stripe;
    for (std::size_t j = 0; j < leaf_size; j += stripe) {
      ints dots[tile_height][2];
      multiply_stripe<false>(rows, points + j * all_words, words, dots);
      const floats steps[] = {load<floats>(point_steps + j), load<floats>(point_steps + j + lanes)};
      const floats terms[] = {load<floats>(tile.point_terms + j),
                              load<floats>(tile.point_terms + j + lanes)};
      std::int32_t* keys = tile.keys + first * stride + j;
      GRAPHDIM_UNROLL
      for (std::size_t r = 0; r < tile_height; ++r, keys += stride) {
        const float step = query_steps[first + r];
        const float term = tile.query_terms[first + r] - tile.center_term;
        GRAPHDIM_UNROLL
        for (std::size_t v = 0; v < 2; ++v) {
          floats sum = to_floats(dots[r][v]) * (steps[v] * step);
          if (!is_first) sum += load<floats>(keys + v * lanes);
          store(keys + v * lanes, is_last ? (terms[v] + term) - sum : sum);
        }
      }
    }
  }
}

/// Copies a stored tile into lines `stride` apart, as it is or with its roles exchanged.
inline void copy_tile(const std::int32_t* tile, bool transposes, std::int32_t* keys,
                      std::size_t stride) {
  for (std::size_t i = 0; i < leaf_size; i += transposes ? lanes : 1) {
    for (std::size_t j = 0; j < leaf_size; j += lanes) {
      if (transposes) {
        transpose_square(tile + j * leaf_size + i, leaf_size, keys + i * stride + j, stride);
      } else {
        store(keys + i * stride + j, load<ints>(tile + i * leaf_size + j));
      }
    }
  }
}

/// Deals the keys, each raised by its error, into `groups` groups, and writes the least of each.
/// Expects a whole number of stripes, and no more than the line has.
inline void least_by_group(const key_line& line, std::size_t groups, std::int32_t* least) {
  const floats error = splat(line.error);
  for (std::size_t group = 0; group < groups; group += stripe) {
    ints both[] = {splat(no_limit), splat(no_limit)};
    for (std::size_t i = group; i < line.size; i += groups) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < 2; ++v) {
        const floats raised = multiply_add(load<floats>(line.norms + i + v * lanes), error,
                                           load<floats>(line.keys + i + v * lanes));
        both[v] = lesser(both[v], bits_of(raised));
      }
    }
    store(least + group, both[0]);
    store(least + group + lanes, both[1]);
  }
}

/// Lists the places whose keys, each lowered by its error, are within a limit of 0 or more, and
/// returns their count. `room` is for a `bit_list` of one mask a panel.
inline std::size_t places_within(const key_line& line, float limit, std::uint64_t* room,
                                 std::uint32_t* places) {
  const floats error = splat(-line.error);
  const ints most = bits_of(splat(limit));
  const std::int32_t* keys = line.keys;
  const float* norms = line.norms;
  bit_list within(room);
  for (std::size_t first = 0, end = line.size; first < end; first += leaf_size) {
    std::uint32_t beyond = 0;
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < leaf_size; i += lanes) {
      const floats lowered =
          multiply_add(load<floats>(norms + first + i), error, load<floats>(keys + first + i));
      beyond |= lanes_above(bits_of(lowered), most) << i;
    }
    within.add(first, ~beyond);
  }
  return within.take(places);
}
