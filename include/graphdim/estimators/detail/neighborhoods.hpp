#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <vector>

// The first step of the methods that read each point's k nearest neighbours.

namespace graphdim::detail {

/// Every method searches this far at least, to see whether its answer depends on the scale.
inline constexpr std::size_t checked_neighbors = 8;

constexpr std::size_t neighbors_to_search(std::size_t k) { return std::max(k, checked_neighbors); }

/// The k asked for, and the least that it may shrink to on a small sample.
struct neighbor_count {
  std::size_t wanted;
  std::size_t least = wanted;
};

/// A default k shrinks to fit; any other is the user's choice, and is met or refused.
constexpr neighbor_count shrinkable(std::size_t k, std::size_t default_k) {
  return {k, k == default_k ? std::min<std::size_t>(k, 8) : k};
}

struct neighborhoods {
  dataset data;
  neighbor_graph graph{};     ///< Of the k in use.
  neighbor_graph searched{};  ///< Of that k, or of `checked_neighbors` if that is more.
  std::size_t wanted = 0;     ///< The k asked for.

  std::size_t size() const { return graph.size(); }
  std::size_t k() const { return graph.k(); }
  double radius(std::size_t i, std::size_t rank) const { return graph.distances(i)[rank - 1]; }

  double mean_radius(std::size_t rank) const {
    double sum = 0;
    for (std::size_t i = 0; i < size(); ++i) sum += radius(i, rank);
    return sum / real(size());
  }
};

/// Prepares the data and searches it.
inline neighborhoods find_neighborhoods(const method_info& method, const data_source& source,
                                        neighbor_count k, const run_options& run,
                                        std::size_t at_most = max_rows) {
  require(k.wanted < max_rows, method.name, " cannot use ", k.wanted, " neighbours; lower k");
  const dataset data = begin_estimate(method, source, k.least + 1, run, at_most);
  const std::size_t available = data.max_neighbors();
  require(k.least <= available, method.name, " needs ", k.least,
          " neighbours a point with these options, but this input has ", available);
  const auto searched = data.neighbors(std::min(neighbors_to_search(k.wanted), available), run);
  return {data, searched.nearest(std::min(k.wanted, available)), searched, k.wanted};
}

/// ln(r_outer / r_inner) at each of the first `count` points.
inline std::vector<double> log_radius_ratios(const neighbor_graph& graph, std::size_t inner,
                                             std::size_t outer, std::size_t count = max_rows) {
  std::vector<double> ratios(std::min(count, graph.size()));
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = std::log(graph.distances(i)[outer - 1] / graph.distances(i)[inner - 1]);
  return ratios;
}

}  // namespace graphdim::detail
