#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>
#include <vector>

// The shape of a neighbourhood, as the inner products of its members: all that angles, simplices
// and spectra need, and the same thing whether it comes from coordinates or from distances.

namespace graphdim::detail {

/// A patch of k points costs k^2 numbers, on each thread.
inline constexpr std::size_t max_patch = 4096;

/// Each thread holds the products of a patch of k points, and the same once centred.
inline memory_need patch_memory(std::size_t k, const run_options& run) {
  return {2 * real(k) * real(k) * sizeof(double) * real(thread_count(run)),
          text("a patch of ", k, " points on each thread"), "lower k or threads"};
}

/// Entry (a, b) is (x_a - x_center) . (x_b - x_center) / unit^2, over `members`.
inline matrix<double> patch_products(const dataset& data, std::size_t center,
                                     std::span<const point_index> members, double unit,
                                     const run_options& run) {
  const std::size_t size = members.size();
  if (data.offers().coordinates && data.given_columns()) {  // not for sparse points
    return data.coordinates().visit([&](auto points) {
      matrix<double> offsets(size, points.columns());
      const auto origin = points.row(center);
      const double scale = 1 / unit;
      for (std::size_t a = 0; a < size; ++a) {
        const auto member = points.row(members[a]);
        const auto offset = offsets.row(a);
        for (std::size_t c = 0; c < offset.size(); ++c)
          offset[c] = (static_cast<double>(member[c]) - static_cast<double>(origin[c])) * scale;
      }
      return row_products(offsets.view(), offsets.view(), nested(run, run.seed));
    });
  }
  const auto square = [&](std::size_t i, std::size_t j) {
    const double length = i == j ? 0 : data.distance(i, j) / unit;
    return length * length;
  };
  matrix<double> products(size, size);
  for (std::size_t a = 0; a < size; ++a) {
    products(a, a) = square(center, members[a]);
    for (std::size_t b = 0; b < a; ++b) {
      products(a, b) = (products(a, a) + products(b, b) - square(members[a], members[b])) / 2;
      products(b, a) = products(a, b);
    }
  }
  return products;
}

/// Of the neighbours of point i, seen from i, in units of the farthest one's distance.
inline matrix<double> patch_products(const dataset& data, const neighbor_graph& graph,
                                     std::size_t i, const run_options& run) {
  return patch_products(data, i, graph.neighbors(i), graph.distances(i).back(), run);
}

/// `value_of(products)` for each point's patch of neighbours.
std::vector<double> read_patches(const neighborhoods& hoods, const run_options& run,
                                 const auto& value_of) {
  return explaining_memory(patch_memory(hoods.k(), run), [&] {
    return pointwise(hoods.size(), hoods.k() * hoods.k(), run, [&](std::size_t i) {
      return value_of(patch_products(hoods.data, hoods.graph, i, run));
    });
  });
}

/// The products of the first `size` members, seen from their centroid.
inline matrix<double> centered_products(const matrix<double>& products, std::size_t size) {
  std::vector<double> row_means(size);
  double overall = 0;
  for (std::size_t a = 0; a < size; ++a) {
    double sum = 0;
    for (const double product : products.row(a).first(size)) sum += product;
    row_means[a] = sum / real(size);
    overall += row_means[a] / real(size);
  }
  matrix<double> centered(size, size);
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b)
      centered(a, b) = products(a, b) - row_means[a] - row_means[b] + overall;
    centered(a, a) = std::max(0.0, centered(a, a));
  }
  return centered;
}

/// The cosines of the angles between the first `size` members.
inline matrix<double> patch_cosines(const matrix<double>& products, std::size_t size) {
  std::vector<double> scales(size);
  for (std::size_t a = 0; a < size; ++a)
    scales[a] = products(a, a) > 0 ? 1 / std::sqrt(products(a, a)) : 0;
  matrix<double> cosines(size, size);
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b)
      cosines(a, b) = std::clamp(products(a, b) * scales[a] * scales[b], -1.0, 1.0);
  }
  return cosines;
}

/// The share of its pairs that a patch has in common with a random other one, itself included. For
/// a value that is a mean over pairs, that is the correlation between the two patches.
inline double shared_pairs(const neighbor_graph& graph) {
  const std::size_t probes = std::min<std::size_t>(graph.size(), 64);
  std::vector<std::uint64_t> probes_holding(graph.size());
  for (std::size_t probe = 0; probe < probes; ++probe)
    for (const point_index j : graph.neighbors(probe))
      probes_holding[j] |= std::uint64_t{1} << probe;
  double sum = 0;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    std::array<std::uint32_t, 64> common{};
    for (const point_index j : graph.neighbors(i)) {
      // Each new common point makes a pair with each one before it.
      for (std::uint64_t bits = probes_holding[j]; bits != 0; bits &= bits - 1)
        sum += common[static_cast<std::size_t>(std::countr_zero(bits))]++;
    }
  }
  return sum / (real(probes) * real(graph.size()) * real(graph.k()) * real(graph.k() - 1) / 2);
}

}  // namespace graphdim::detail
