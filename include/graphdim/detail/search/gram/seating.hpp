#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/gram/cells.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <limits>
#include <vector>

namespace graphdim::detail {

/// Points in panels: cell by cell, and from the centre outwards. The last panel of a cell may have
/// empty seats.
class seating {
 public:
  /// A point with a longer scaled offset would overflow the keys, and is not sketched.
  static constexpr float longest_offset = 0x1p60F;
  /// Covers the blocks that are shorter than their `least_length`, and keys that underflow.
  static constexpr float least_norm = 0x1p-30F;

  struct cell_span {
    std::size_t first_seat = 0;
    std::size_t members = 0;
  };

  seating(const point_block& all, const cell_centers& centers, const kernel_set& kernels,
          const run_options& run)
      : points(all), cells(centers.count()) {
    const std::size_t size = points.rows();
    const std::size_t count = centers.count();
    const buffer<float> terms_by_row(size * count);
    const buffer<float> norm_of_row(size);
    std::vector<keyed_row> sorted(size);
    const exact_distances exact(centers.points(), points, kernels);
    const std::vector<point_index> all_rows = first_indices(size);
    const std::size_t grain = round_up(rows_per_chunk(points.columns()), 4);
    parallel_chunks(size, grain, run, "indexing", [&](loop_chunk share) {
      const auto some = std::span(all_rows).subspan(share.begin, share.end - share.begin);
      const buffer<double> distances(count * some.size());
      for (point_index cell = 0; cell < count; ++cell)
        exact.measure(cell, some, &distances[cell * some.size()]);
      for (const point_index row : some) {
        const auto to = [&](std::size_t cell) {
          return distances[cell * some.size() + row - share.begin];
        };
        std::size_t own = 0;
        for (std::size_t cell = 0; cell < count; ++cell) {
          own = to(cell) < to(own) ? cell : own;
          terms_by_row[row * count + cell] = centers.term_of(to(cell));
        }
        norm_of_row[row] = static_cast<float>(to(own) * centers.scale()) + least_norm;
        sorted[row] = {own << 32U | std::bit_cast<std::uint32_t>(norm_of_row[row]), row};
      }
    });
    sort_by_key(sorted, run);

    for (const auto& [key, row] : sorted) ++cells[key >> 32U].members;
    for (std::size_t cell = 0; cell < count; ++cell) {
      cells[cell].first_seat = seats();
      cell_of_panel.resize(panels() + (cells[cell].members + leaf_size - 1) / leaf_size, cell);
    }
    rows = buffer<point_index>(seats(), no_point);
    norms = buffer<float>(seats(), 0);
    terms_ = buffer<float>(count * seats(), std::numeric_limits<float>::infinity());
    const auto* next = sorted.data();
    for (const auto [first_seat, members] : cells) {
      for (std::size_t seat = first_seat; seat < first_seat + members; ++seat) {
        const point_index row = rows[seat] = next++->second;
        norms[seat] = norm_of_row[row];
        all_are_sketched &= is_sketched(seat);
        for (std::size_t cell = 0; cell < count; ++cell)
          terms_[cell * seats() + seat] = terms_by_row[row * count + cell];
      }
    }
  }

  std::size_t panels() const { return cell_of_panel.size(); }
  std::size_t seats() const { return panels() * leaf_size; }
  std::size_t points_in(std::size_t panel) const {
    const cell_span& cell = cells[cell_of_panel[panel]];
    return std::min(leaf_size, cell.first_seat + cell.members - panel * leaf_size);
  }
  bool is_sketched(std::size_t seat) const { return norms[seat] < longest_offset; }
  /// Half the squared distances from a panel's points to a centre. Infinite for an empty seat.
  const float* terms(std::size_t panel, std::size_t cell) const {
    return &terms_[cell * seats() + panel * leaf_size];
  }

  /// Makes `sketch` hold these columns. A later range may be no wider than the first.
  void sketch_columns(index_range columns, const cell_centers& centers, const kernel_set& kernels,
                      const run_options& run) {
    sketch.columns = columns;
    sketch.all_columns = points.columns();
    if (sketch.values.empty()) {
      sketch.words = round_up((columns.end - columns.begin + 1) / 2, kernels.lanes);
      sketch.values = buffer<std::int32_t>(seats() * sketch.words);
      sketch.steps = buffer<float>(seats() * sketch.blocks());
    }
    const std::size_t grain = 1 + rows_per_chunk(columns.end - columns.begin) / leaf_size;
    parallel_for(panels(), grain, run, "indexing", [&](std::size_t panel) {
      by_query<point_index> sketched;
      for (std::size_t i = 0, seat = panel * leaf_size; i < leaf_size; ++i, ++seat)
        sketched[i] = is_sketched(seat) ? rows[seat] : no_point;
      kernels.sketch_panel(
          {&points, sketched.data(), &centers.points(), cell_of_panel[panel], centers.scale()},
          sketch, panel);
    });
  }

  point_block points;
  std::vector<cell_span> cells;
  std::vector<std::size_t> cell_of_panel;
  buffer<point_index> rows;  ///< By seat, and `no_point` for an empty one.
  buffer<float> norms;       ///< By seat: the scaled length of the offset, plus `least_norm`.
  bool all_are_sketched = true;
  block_sketch sketch;

 private:
  buffer<float> terms_;  ///< By cell, then by seat.
};

}  // namespace graphdim::detail
