#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/detail/given_table.hpp>
#include <graphdim/inputs/detail/table_space.hpp>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim {

struct neighbor_table_options {
  bool squared = false;  ///< As from faiss's L2 indexes.
  /// Whether each row begins with the point itself. The table is checked against it; left empty, it
  /// is read off the table.
  std::optional<bool> self_column{};
  bool sample = false;     ///< The rows are only some of the points that the indices name.
  bool euclidean = false;  ///< Allows the methods that are calibrated on Euclidean distances.
};

namespace detail {

/// Takes the points themselves and their copies out of a table.
class table_cleaner {
 public:
  using list = std::vector<std::pair<double, point_index>>;

  table_cleaner(given_table table, const neighbor_table_options& options)
      : table_(std::move(table)),
        complete_(table_.has_indices() && !options.sample),
        first_copy_(first_indices(rows())) {
    find_self(options.self_column);
    if (complete_) find_copies();
  }

  std::size_t rows() const { return table_.lengths.size(); }
  /// Whether the indices name rows of this table.
  bool complete() const { return complete_; }
  const std::vector<point_index>& first_copy() const { return first_copy_; }

  /// The row's distinct neighbours. If the table is complete they are named by their first copies.
  void read(std::size_t row, list& neighbors) const {
    neighbors.clear();
    for (std::size_t j = skipped_; j < table_.lengths[row]; ++j) {
      if (is_copy(row, j)) continue;
      const point_index point = complete_ ? first_copy_[index(row, j)] : 0;
      if (complete_ && point == row) continue;
      const bool repeated = complete_ && has_copies_[point] &&
                            std::ranges::count(neighbors, point, &list::value_type::second) > 0;
      if (!repeated) neighbors.emplace_back(table_.distances(row, j), point);
    }
  }

 private:
  std::size_t index(std::size_t row, std::size_t j) const {
    return static_cast<std::size_t>(table_.indices(row, j));
  }

  /// A distance is as good as 0 if it is no more than the search's error on the points themselves.
  bool is_copy(std::size_t row, std::size_t j) const {
    const double last = table_.distances(row, table_.lengths[row] - 1);
    return table_.distances(row, j) <= std::clamp(noise_, float_last_bits * last, last / 100);
  }

  void find_self(std::optional<bool> stated) {
    std::size_t listed = 0;
    for (std::size_t i = 0; complete_ && i < rows(); ++i) {
      for (std::size_t j = 0; j < table_.lengths[i]; ++j) {
        if (index(i, j) != i) continue;
        ++listed;
        noise_ = std::max(noise_, table_.distances(i, j));
      }
    }
    const bool found = 2 * listed > rows() || starts_with_self(table_);
    require(!stated || *stated == found || (!*stated && complete_ && listed == 0),
            "the neighbour table is stated ", found ? "not " : "",
            "to begin with each point itself, ", "but its first distances are ",
            found ? "" : "not ", "near 0");
    if (complete_ || !found) return;
    skipped_ = 1;
    for (std::size_t i = 0; i < rows(); ++i) noise_ = std::max(noise_, table_.distances(i, 0));
  }

  void find_copies() {
    const auto find = [&](std::size_t i) {
      while (first_copy_[i] != i) i = first_copy_[i] = first_copy_[first_copy_[i]];
      return static_cast<point_index>(i);
    };
    for (std::size_t i = 0; i < rows(); ++i) {
      for (std::size_t j = 0; j < table_.lengths[i] && is_copy(i, j); ++j) {
        const auto [first, second] = std::minmax({find(i), find(index(i, j))});
        first_copy_[second] = first;
      }
    }
    has_copies_.resize(rows());
    for (std::size_t i = 0; i < rows(); ++i) {
      first_copy_[i] = find(i);
      if (first_copy_[i] != i) has_copies_[first_copy_[i]] = true;
    }
  }

  given_table table_;
  bool complete_;
  std::vector<point_index> first_copy_;
  std::vector<bool> has_copies_;
  std::size_t skipped_ = 0;
  double noise_ = 0;
};

/// Copies and padding leave lists of uneven length. Drops the rows with under half the usual
/// length from `rows`, and returns the shortest length that is left.
inline std::size_t drop_short_lists(const table_cleaner& table, std::vector<point_index>& rows) {
  std::vector<std::size_t> lengths(table.rows());
  std::vector<std::size_t> sorted;
  table_cleaner::list neighbors;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (table.first_copy()[row] != row) continue;
    table.read(row, neighbors);
    sorted.push_back(lengths[row] = neighbors.size());
  }
  std::sort(sorted.begin(), sorted.end());
  const std::size_t usual = sorted[sorted.size() / 2];
  require(usual > 0, "most rows of the neighbour table hold only the point itself and its copies; ",
          "remove duplicates before the search, or ask for more neighbours");
  const std::size_t shortest = *std::ranges::lower_bound(sorted, (usual + 1) / 2);
  std::erase_if(rows, [&](point_index row) { return lengths[row] < shortest; });
  return shortest;
}

inline dataset table_dataset(const point_source& distances, const point_source* indices,
                             const neighbor_table_options& options, const run_options& run) {
  const table_cleaner table(read_table(distances, indices, options.squared, options.sample, run),
                            options);
  std::vector<point_index> rows = random_source(run.seed).choose(table.rows(), table.rows());
  std::erase_if(rows, [&](point_index row) { return table.first_copy()[row] != row; });
  const std::size_t distinct = rows.size();
  const std::size_t k = drop_short_lists(table, rows);
  const bool identities = table.complete() && rows.size() == distinct;

  std::vector<point_index> point_of_row(table.rows());
  for (point_index i = 0; i < rows.size(); ++i) point_of_row[rows[i]] = i;
  neighbor_graph graph(rows.size(), k);
  parallel_chunks(rows.size(), 1024, run, "reading", [&](chunk share) {
    table_cleaner::list neighbors;
    for (std::size_t i = share.begin; i < share.end; ++i) {
      table.read(rows[i], neighbors);
      for (auto& entry : neighbors)
        entry.second = point_of_row[identities ? entry.second : rows[i]];
      std::sort(neighbors.begin(), neighbors.end());  // ties follow the random order
      for (std::size_t j = 0; j < k; ++j)
        std::tie(graph.distances_to_fill(i)[j], graph.neighbors_to_fill(i)[j]) = neighbors[j];
    }
  });
  return {std::make_shared<table_space>(std::move(graph), identities, options.euclidean),
          {.rows = table.rows(),
           .duplicates = table.rows() - distinct,
           .first_copy = std::make_shared<std::vector<point_index>>(table.first_copy()),
           .row_of_point = std::move(rows)}};
}

}  // namespace detail

/// Neighbours found elsewhere: one row for each query, from near to far, in any container that can
/// hold points. Indices count from 0, and -1 pads a short row. Throws `error` on a malformed table.
inline dataset from_neighbor_table(const point_source& distances, const point_source& indices,
                                   const neighbor_table_options& options,
                                   const run_options& run = {}) {
  return detail::table_dataset(distances, &indices, options, run);
}

/// The distances of such a table alone.
inline dataset from_neighbor_distances(const point_source& distances,
                                       const neighbor_table_options& options,
                                       const run_options& run = {}) {
  return detail::table_dataset(distances, nullptr, options, run);
}

/// A graph for the statistics, from each point's neighbour indices. A first column that names the
/// points themselves is left out. The graph's distances are all 0.
inline neighbor_graph graph_from_indices(const point_source& indices, const run_options& run = {}) {
  detail::given_table table{{}, {}, std::vector<std::size_t>(indices.rows())};
  detail::read_table_indices(indices, indices.rows(), table, run);
  bool has_self = false;
  for (std::size_t i = 0; i < indices.rows(); ++i)
    has_self =
        has_self || std::ranges::count(table.indices.row(i), static_cast<std::int64_t>(i)) > 0;
  neighbor_graph graph(indices.rows(), indices.columns() - (has_self ? 1 : 0));
  for (std::size_t i = 0; i < graph.size(); ++i) {
    detail::require(table.lengths[i] == indices.columns(), "row ", i, " is padded with -1");
    std::size_t count = 0;
    for (const std::int64_t index : table.indices.row(i)) {
      if (count < graph.k() && index != static_cast<std::int64_t>(i))
        graph.neighbors_to_fill(i)[count++] = static_cast<point_index>(index);
    }
    std::ranges::fill(graph.distances_to_fill(i), 0);
  }
  return graph;
}

}  // namespace graphdim
