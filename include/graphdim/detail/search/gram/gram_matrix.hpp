#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/gram/seating.hpp>
#include <limits>
#include <span>
#include <vector>

namespace graphdim::detail {

/// The key of a pair that does not count.
inline constexpr auto infinite_key =
    std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity());

/// Where a search gets its keys. The last two serve the points themselves only, and compute each
/// pair once for both its points.
enum class key_source {
  fresh,    ///< Each query multiplies the sketches.
  stored,   ///< They are multiplied beforehand.
  measured  ///< Every distance is measured beforehand, for a search that needs most of them.
};

/// The keys between queries and fixed points, a tile at a time.
class gram_matrix {
 public:
  gram_matrix(const point_block& points, const kernel_set& kernels, const run_options& run)
      : kernels_(kernels), centers_(points, kernels, run), own_(points, centers_, kernels, run) {}

  /// False if the points are too many, or span too many orders of magnitude for keys in float.
  bool is_usable() const {
    constexpr double widest_scale = 0x1p400;  // keeps the distances that matter at full precision
    const auto is_near = [&](std::size_t cell) {
      return centers_.term_between(0, cell) < seating::longest_offset * seating::longest_offset;
    };
    constexpr std::size_t most_rows = 1U << 24U;  // `distance_sort` needs bits to spare
    return own_.points.rows() <= most_rows && own_.all_are_sketched &&
           std::ranges::all_of(first_indices(centers_.count()), is_near) &&
           centers_.scale() < widest_scale && centers_.scale() > 1 / widest_scale;
  }

  const cell_centers& centers() const { return centers_; }
  const seating& own() const { return own_; }
  /// The distance between every two rows, if the keys are `measured`.
  std::span<const double> table() const { return table_; }

  /// Call once, before any keys are written.
  void prepare(key_source source, const run_options& run) {
    if (source == key_source::stored) return store(run);
    const point_block& points = own_.points;
    if (source == key_source::fresh)
      return own_.sketch_columns({0, points.columns()}, centers_, kernels_, run);
    table_ = buffer<double>(points.rows() * points.rows());
    measure_all_pairs(points, first_indices(points.rows()), kernels_, run, table_.data());
  }

  /// A distance within which the query in this seat has more than k points, in the scale of the
  /// cells: by way of its centre, to the points that are nearest to that.
  float sure_radius(const seating& from, std::size_t seat, std::size_t k) const {
    const seating::cell_span& cell = own_.cells[from.cell_of_panel[seat / leaf_size]];
    if (cell.members <= k) return std::numeric_limits<float>::infinity();
    return from.norms[seat] + own_.norms[cell.first_seat + k];
  }

  /// The panels that may have a point within some query's radius. The points of a panel lie on a
  /// ring round their centre, and the triangle inequality rules out those that a query cannot
  /// reach.
  void list_panels(const seating& from, std::size_t panel, query_set asking,
                   const by_query<float>& radii, std::vector<point_index>& listed) const {
    constexpr float rounding = 0x1p-20F;
    listed.clear();
    for (std::size_t cell = 0; cell < own_.cells.size(); ++cell) {
      float inner = std::numeric_limits<float>::infinity();
      float outer = 0;
      for (query_set rest = asking; rest != 0; rest &= rest - 1) {
        const float to_center = std::sqrt(2 * from.terms(panel, cell)[first_of(rest)]);
        const float radius = radii[first_of(rest)];
        const float reach = radius + rounding * (to_center + radius) + 2 * seating::least_norm;
        inner = std::min(inner, to_center - reach);
        outer = std::max(outer, to_center + reach);
      }
      const auto [first, members] = own_.cells[cell];
      for (std::size_t seat = first; seat < first + members; seat += leaf_size) {
        const std::size_t last = std::min(seat + leaf_size, first + members) - 1;
        if (own_.norms[last] >= inner && own_.norms[seat] <= outer)
          listed.push_back(static_cast<point_index>(seat / leaf_size));
      }
    }
  }

  /// The share of the tiles that a search for the points' own k neighbours would need.
  double share_needed(std::size_t k) const {
    std::vector<point_index> listed;
    const std::size_t step = 1 + own_.panels() / 256;
    std::size_t tiles = 0;
    for (std::size_t panel = step / 2; panel < own_.panels(); panel += step) {
      by_query<float> radii{};
      for (std::size_t q = 0; q < own_.points_in(panel); ++q)
        radii[q] = sure_radius(own_, panel * leaf_size + q, k);
      list_panels(own_, panel, first_queries(own_.points_in(panel)), radii, listed);
      tiles += listed.size();
    }
    return real(tiles * step) / real(own_.panels() * own_.panels());
  }

  /// Writes a line of keys for each asking query, `stride` apart, with the listed panels in turn.
  void write_keys(const seating& from, std::size_t panel, query_set asking,
                  std::span<const point_index> listed, std::int32_t* keys,
                  std::size_t stride) const {
    if (!table_.empty()) return copy_from_table(panel, asking, listed, keys, stride);
    for (const std::size_t other : listed) {
      if (!stored_.empty()) {
        const auto [low, high] = std::minmax(panel, other);
        kernels_.copy_tile(stored_tile(high, low), other > panel, keys, stride);
      } else {
        const gram_tile next = tile(from, panel, asking, other, keys, stride);
        for (std::size_t block = 0; block < own_.sketch.blocks(); ++block)
          kernels_.multiply_panels(next, block);
      }
      keys += leaf_size;
    }
  }

 private:
  static constexpr std::size_t tile_size = leaf_size * leaf_size;

  std::int32_t* stored_tile(std::size_t i, std::size_t j) const {
    return &stored_[(i * (i + 1) / 2 + j) * tile_size];
  }

  /// Long rows are sketched a slab of columns at a time, which stays in the last cache.
  void store(const run_options& run) {
    constexpr std::size_t slab_values = 1U << 20U;
    const std::size_t panels = own_.panels();
    const std::size_t columns = own_.points.columns();
    stored_ = buffer<std::int32_t>(panels * (panels + 1) / 2 * tile_size);
    // Each slab is a pass over the keys, so it is no smaller than they are.
    const std::size_t width =
        round_up(std::max(slab_values / own_.seats(), own_.seats()), block_sketch::block_columns);
    for (std::size_t first = 0; first < columns; first += width) {
      own_.sketch_columns({first, std::min(first + width, columns)}, centers_, kernels_, run);
      add_sketch_to_stored(run);
    }
    own_.sketch = {};
  }

  /// The lower triangle, in squares of tiles whose sketches fit the cache.
  void add_sketch_to_stored(const run_options& run) {
    const std::size_t panels = own_.panels();
    const std::size_t side = std::clamp<std::size_t>(panels / 4, 1, 8);
    const std::size_t squares = (panels + side - 1) / side;
    parallel_for(squares * squares, 1, run, "neighbours", [&](std::size_t square) {
      const std::size_t top = square / squares * side;
      const std::size_t left = square % squares * side;
      if (left > top) return;
      for (std::size_t block = 0; block < own_.sketch.blocks(); ++block) {
        for (std::size_t i = top; i < std::min(top + side, panels); ++i) {
          const std::size_t count = own_.points_in(i);
          for (std::size_t j = left; j < std::min(left + side, i + 1); ++j) {
            std::int32_t* keys = stored_tile(i, j);
            kernels_.multiply_panels(tile(own_, i, first_queries(count), j, keys, leaf_size),
                                     block);
            if (own_.sketch.ends_rows(block))
              std::fill(keys + count * leaf_size, keys + tile_size, infinite_key);
          }
        }
      }
    });
  }

  void copy_from_table(std::size_t panel, query_set asking, std::span<const point_index> listed,
                       std::int32_t* keys, std::size_t stride) const {
    for (; asking != 0; asking &= asking - 1) {
      const std::size_t q = first_of(asking);
      const double* distances = &table_[own_.rows[panel * leaf_size + q] * own_.points.rows()];
      std::int32_t* to = keys + q * stride;
      for (const std::size_t other : listed) {
        const std::size_t count = own_.points_in(other);
        const point_index* rows = &own_.rows[other * leaf_size];
        for_each_fast(count, [&](std::size_t i) {
          to[i] = std::bit_cast<std::int32_t>(centers_.term_of(distances[rows[i]]));
        });
        to = std::fill_n(to + count, leaf_size - count, infinite_key);
      }
    }
  }

  gram_tile tile(const seating& from, std::size_t panel, query_set asking, std::size_t other,
                 std::int32_t* keys, std::size_t stride) const {
    const std::size_t cell = from.cell_of_panel[panel];
    const std::size_t other_cell = own_.cell_of_panel[other];
    return {.queries = &from.sketch,
            .query_panel = panel,
            .asking = asking,
            .points = &own_.sketch,
            .point_panel = other,
            .query_terms = from.terms(panel, other_cell),
            .point_terms = own_.terms(other, cell),
            .center_term = centers_.term_between(cell, other_cell),
            .keys = keys,
            .stride = stride};
  }

  kernel_set kernels_;
  cell_centers centers_;
  seating own_;
  buffer<std::int32_t> stored_;
  buffer<double> table_;
};

}  // namespace graphdim::detail
