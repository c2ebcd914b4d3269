#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/statistics/patch_kernels.hpp>
#include <optional>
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

/// The dense coordinates whose Euclidean distance is the data's, if it has any.
inline std::optional<point_block> euclidean_columns(const dataset& data) {
  return data.offers().coordinates ? data.given_columns() : std::nullopt;
}

/// Row a is (x_a - x_center) / unit, over `members`.
inline matrix<double> patch_offsets(const point_block& block, std::size_t center,
                                    std::span<const point_index> members, double unit,
                                    const run_options& run) {
  matrix<double> offsets(members.size(), block.columns());
  block.visit([&]<class Scalar>(matrix_view<Scalar> points) {
    GRAPHDIM_KERNEL(run, write_patch<Scalar>)(points, center, members, 1 / unit, offsets.data());
  });
  return offsets;
}

/// `patch_products` from the lengths `distance(i, j)` alone.
matrix<double> products_by_distance(std::size_t center, std::span<const point_index> members,
                                    double unit, const auto& distance) {
  const auto square = [&](std::size_t i, std::size_t j) {
    const double length = i == j ? 0 : distance(i, j) / unit;
    return length * length;
  };
  matrix<double> products(members.size(), members.size());
  for (std::size_t a = 0; a < members.size(); ++a) {
    products(a, a) = square(center, members[a]);
    for (std::size_t b = 0; b < a; ++b) {
      products(a, b) = (products(a, a) + products(b, b) - square(members[a], members[b])) / 2;
      products(b, a) = products(a, b);
    }
  }
  return products;
}

/// Entry (a, b) is (x_a - x_center) . (x_b - x_center) / unit^2, over `members`.
inline matrix<double> patch_products(const dataset& data, std::size_t center,
                                     std::span<const point_index> members, double unit,
                                     const run_options& run) {
  if (const auto columns = euclidean_columns(data)) {
    const matrix<double> offsets = patch_offsets(*columns, center, members, unit, run);
    return self_products(rows_of(offsets.view()), nested(run, run.seed));
  }
  return products_by_distance(center, members, unit,
                              [&](std::size_t i, std::size_t j) { return data.distance(i, j); });
}

/// Gives `patch_products`, for many patches of one cloud. It borrows the data.
class patch_source {
 public:
  explicit patch_source(const dataset& data) : data_(data) {}

  /// For a patch of k at each point. If those overlap so much, in rows so long, that it is cheaper,
  /// it measures each pair once.
  patch_source(const dataset& data, std::size_t k, const run_options& run) : data_(data) {
    constexpr std::size_t most_points = 4096;  // 134 MB
    const auto columns = euclidean_columns(data);
    if (!columns || data.size() > most_points) return;
    // Rough counts of cycles for each point.
    const double width = real(columns->columns());
    const double by_patch = real(k) * width * (0.8 + 0.05 * real(k));
    const double look_up = data.size() > 1000 ? 10 : 3;  // a large table misses the cache
    const double by_table = real(data.size()) * (4 + 0.06 * width) + look_up * real(k * k);
    if (by_table < by_patch) table_ = euclidean_table(*columns, run);
  }

  const dataset& data() const { return data_; }

  matrix<double> products(std::size_t center, std::span<const point_index> members, double unit,
                          const run_options& run) const {
    return table_.rows() == 0 ? patch_products(data_, center, members, unit, run)
                              : products_by_distance(center, members, unit, table_);
  }
  /// Of the neighbours of point i, seen from i, in units of the farthest one's distance.
  matrix<double> products(const neighbor_graph& graph, std::size_t i,
                          const run_options& run) const {
    return products(i, graph.neighbors(i), graph.distances(i).back(), run);
  }

 private:
  const dataset& data_;
  matrix<double> table_;
};

/// `value_of(products)` for each point's patch of neighbours.
std::vector<double> read_patches(const neighborhoods& hoods, const run_options& run,
                                 const auto& value_of) {
  return explaining_memory(patch_memory(hoods.k(), run), [&] {
    const patch_source patches(hoods.data, hoods.k(), run);
    return pointwise(hoods.size(), hoods.k() * hoods.k(), run, [&](std::size_t i) {
      return value_of(patches.products(hoods.graph, i, run));
    });
  });
}

/// The products of the first `size` members, seen from their centroid.
inline matrix<double> centered_products(const matrix<double>& products, std::size_t size,
                                        const run_options& run) {
  std::vector<double> shifts(products.columns());  // each row's mean, less half the mean of all
  const std::vector<double> weights(size, 1 / real(size));
  add_multiples<double>(shifts.data(), {products.data(), size, products.columns()}, weights.data());
  shifts.resize(size);
  const double half_overall = mean(shifts) / 2;
  for (double& shift : shifts) shift -= half_overall;
  matrix<double> centered(size, size);
  GRAPHDIM_KERNEL(run, shift_products)(products, shifts.data(), centered);
  return centered;
}

/// A matrix with the spectrum of a patch's centred products: those, or the scatter of its columns
/// if that is smaller.
inline matrix<double> patch_moments(const patch_source& patches, std::size_t center,
                                    std::span<const point_index> members, double unit,
                                    const run_options& run) {
  const auto columns = euclidean_columns(patches.data());
  if (!columns || columns->columns() >= members.size())
    return centered_products(patches.products(center, members, unit, run), members.size(), run);
  const matrix<double> offsets = patch_offsets(*columns, center, members, unit, run);
  return scatter_matrix(point_block(offsets.view()), nested(run, run.seed));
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
