#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/packet.hpp>
#include <span>

// What the Gram search's kernels take and give. A *panel* is `leaf_size` seats for points of one
// cell. A key is a float: about half the squared distance, in the scale of the cells.

namespace graphdim::detail {

/// The points' offsets from the centres of their cells, in 16 bits. Each block of columns of each
/// point has a step of its own, so every point keeps its digits, however large or small.
struct block_sketch {
  static constexpr std::size_t block_columns = 256;
  static constexpr std::size_t block_words = block_columns / 2;
  /// Each block is scaled to this length. So its products fit 31 bits.
  static constexpr float length = 32'000;
  /// A shorter block is scaled as if it were this long.
  static constexpr float least_length = 0x1p-40F;

  index_range columns{};        ///< Those that it holds now. They begin with a block.
  std::size_t all_columns = 0;  ///< Of the points.
  std::size_t words = 0;        ///< For each point: a whole number of vectors.
  buffer<std::int32_t> values;  ///< By stripe, then by word, then by point.
  buffer<float> steps;          ///< By panel, then by block, then by point.

  static std::size_t blocks_for(std::size_t count) {
    return (count + block_columns - 1) / block_columns;
  }
  std::size_t blocks() const { return blocks_for(columns.end - columns.begin); }
  std::size_t first_column(std::size_t block) const {
    return columns.begin + block * block_columns;
  }
  std::size_t columns_in(std::size_t block) const {
    return std::min(block_columns, columns.end - first_column(block));
  }
  bool ends_rows(std::size_t block) const { return first_column(block + 1) >= all_columns; }
  float* steps_of(std::size_t panel, std::size_t block) const {
    return &steps[(panel * blocks() + block) * leaf_size];
  }
};

/// One panel to sketch.
struct panel_source {
  const point_block* points;
  const point_index* rows;  ///< `no_point` for a seat that gets zeros.
  const point_block* centers;
  std::size_t cell;
  double scale;
};

/// The keys between some queries of one panel and the points of another. For a in the cell of P
/// and b in the cell of Q, |a - b|^2 = |a - Q|^2 + |b - P|^2 - |P - Q|^2 - 2 (a - P) . (b - Q).
struct gram_tile {
  const block_sketch* queries;
  std::size_t query_panel;
  query_set asking;
  const block_sketch* points;
  std::size_t point_panel;
  const float* query_terms;  ///< |a - Q|^2 / 2
  const float* point_terms;  ///< |b - P|^2 / 2
  float center_term;         ///< |P - Q|^2 / 2
  std::int32_t* keys;        ///< By query, `stride` apart. Until the last block, the dot products.
  std::size_t stride;
};

/// The keys of one query. A key is off by up to `error` times the point's entry in `norms`.
struct key_line {
  const std::int32_t* keys;
  const float* norms;
  std::size_t size;  ///< A whole number of panels.
  float error;
};

}  // namespace graphdim::detail
