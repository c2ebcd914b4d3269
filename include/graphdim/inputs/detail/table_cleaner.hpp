#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/inputs/detail/given_table.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Takes the points themselves and their copies out of a table.
class table_cleaner {
 public:
  using list = std::vector<std::pair<double, point_index>>;

  table_cleaner(given_table table, bool is_sample, std::optional<bool> self_column)
      : table_(std::move(table)),
        complete_(table_.has_indices() && !is_sample),
        first_copy_(first_indices(rows())) {
    find_self(self_column);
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

  /// A distance counts as 0 up to the largest that the table gives from a point to itself. That
  /// tolerance stays between float rounding and a hundredth of the row's last distance.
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
  std::size_t skipped_ = 0;  ///< 1 if the first column is the points themselves, without indices.
  double noise_ = 0;         ///< The largest distance from a point to itself.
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

}  // namespace graphdim::detail
