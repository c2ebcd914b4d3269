#pragma once

#include <cstddef>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/metric/symbol_searcher.hpp>
#include <graphdim/graph/space.hpp>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace graphdim::detail {

/// Rows of symbols under the Hamming distance. The numbers that stood for the symbols are not kept,
/// as their sizes mean nothing.
class hamming_space final : public space {
 public:
  explicit hamming_space(symbol_table symbols) : symbols_(std::move(symbols)) {}

  std::string description() const override { return "Hamming distances"; }
  abilities offers() const override {
    return {.neighbor_identities = true, .any_distance = true, .tree = true};
  }
  std::size_t size() const override { return symbols_.rows(); }

  double distance(std::size_t i, std::size_t j) const override { return symbols_.distance(i, j); }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    return search_graph(symbol_searcher(symbols_), {.k = k}, run);
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    const symbol_table targets = symbols_.select(among);
    return search_graph(symbol_searcher(targets, symbols_), {.k = k, .query_rows = queries}, run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    if (size() < 2) return {size(), {}};
    return tree_from_long_lists(symbol_searcher(symbols_), known, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return std::make_shared<hamming_space>(symbols_.select(points));
  }

  const symbol_table& symbols() const { return symbols_; }

 private:
  symbol_table symbols_;
};

}  // namespace graphdim::detail
