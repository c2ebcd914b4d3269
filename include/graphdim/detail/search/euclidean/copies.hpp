#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/byte_hash.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/point_source.hpp>
#include <optional>
#include <utility>
#include <vector>

// Identical rows all tie, so no filter can tell them apart, and m of them would cost m^2 exact
// distances. Only the first few can be anyone's neighbour, so the rest are left out of the search.

namespace graphdim::detail {

/// Whether a row has several copies on average. Among 2 sqrt(n) random rows, the expected number of
/// identical pairs is twice that average.
inline bool has_many_copies(const point_block& points) {
  const auto count = static_cast<std::size_t>(2 * std::sqrt(real(points.rows())));
  if (count < 32) return false;  // under 256 rows, copies cost little
  random_source random(2);
  // A small hash table of (hash, row). A clash of slots only loses a pair from the count.
  const buffer<keyed_index> table(16 * count, 0);
  std::size_t repeats = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t index = random.below(points.rows());
    const std::uint64_t hash =
        hash_bytes(points.visit([&](auto view) { return std::as_bytes(view.row(index)); }), 0);
    const keyed_index earlier =
        std::exchange(table[hash % table.size()], entry_of(key_in(hash), index));
    if (key_in(earlier) == key_in(hash) && index_in(earlier) != index) ++repeats;
  }
  return repeats >= 8;  // about four copies a row
}

struct thinned_rows {
  std::vector<point_index> first_copy;  ///< For each row, the first row that equals it.
  std::vector<point_index> kept;        ///< In rising order, so ties break as they did.
};

/// Keeps the first `most` copies of each row. Empty if that is not worth the time.
inline std::optional<thinned_rows> thin_copies(const point_block& points, std::size_t most,
                                               const run_options& run) {
  if (!has_many_copies(points)) return {};
  const point_source source = points.visit([](auto view) { return point_source(view); });
  thinned_rows rows{classify_rows(source, run).first_copy, {}};
  const buffer<point_index> seen(points.rows(), 0);
  for (point_index i = 0; i < points.rows(); ++i)
    if (seen[rows.first_copy[i]]++ < most) rows.kept.push_back(i);
  if (rows.kept.size() == points.rows()) return {};
  return rows;
}

/// The graph of all rows, from that of the first k + 1 copies of each.
inline neighbor_graph with_copies(const neighbor_graph& thin, const thinned_rows& rows) {
  neighbor_graph graph(rows.first_copy.size(), thin.k());
  // A row that was left out has the first k copies for neighbours, as the last copy kept has.
  const buffer<point_index> last_kept(graph.size());
  point_index next = 0;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    point_index& model = last_kept[rows.first_copy[i]];
    if (next < rows.kept.size() && rows.kept[next] == i) model = next++;
    for (std::size_t j = 0; j < thin.k(); ++j) {
      graph.neighbors_to_fill(i)[j] = rows.kept[thin.neighbors(model)[j]];
      graph.distances_to_fill(i)[j] = thin.distances(model)[j];
    }
  }
  return graph;
}

}  // namespace graphdim::detail
