#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <graphdim/graph/detail/kernels.hpp>
#include <graphdim/inputs/detail/tile_tree.hpp>
#include <span>
#include <type_traits>

// Any distance that adds up column by column, on 16 points at once. A `Metric` has
//
//     add(sum, near, far, column)   takes in a column whose difference lies from `near` to `far`
//     length(sum)                   the distance
//     largest_sum(length)           no larger sum gives that distance
//
// `add` works on numbers and on vectors, rounds alike on both, and never falls as `near` rises or
// `far` falls. So the bound of a box is exact, with no margin for rounding. Vectors pass by
// reference only, so that one body serves every instruction set.

namespace graphdim::detail {

template <class Vector>
class tile_kernel {
 public:
  using lanes = tile_tree::lanes;

  /// The sums from one lane of `queries` to each point of `tile`. Returns the least.
  GRAPHDIM_ALWAYS_INLINE static double to_points(const auto& metric, std::span<const lanes> queries,
                                                 std::size_t lane, const lanes* tile, lanes* out) {
    Vector sums[count]{};
    for (std::size_t c = 0; c < queries.size(); ++c) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < count; ++v) {
        Vector difference;
        std::memcpy(&difference, &tile[c][v * size], sizeof difference);
        difference -= queries[c][lane];
        drop_sign(difference);
        metric.add(sums[v], difference, difference, c);
      }
    }
    Vector least = sums[0];
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < count; ++v) {
      std::memcpy(out->data() + v * size, &sums[v], sizeof least);
      least = sums[v] < least ? sums[v] : least;
    }
    std::array<double, size> last;
    std::memcpy(last.data(), &least, sizeof least);
    return std::ranges::min(last);
  }

  /// For each lane of `queries`, the least sum to a point of the box.
  GRAPHDIM_ALWAYS_INLINE static void to_box(const auto& metric, std::span<const lanes> queries,
                                            const double* low, const double* high, lanes* out) {
    Vector sums[count]{};
    for (std::size_t c = 0; c < queries.size(); ++c) {
      GRAPHDIM_UNROLL
      for (std::size_t v = 0; v < count; ++v) {
        Vector x;
        std::memcpy(&x, &queries[c][v * size], sizeof x);
        const Vector below = low[c] - x;
        const Vector above = x - high[c];
        const Vector gap = below > above ? below : above;
        const Vector near = gap > Vector{} ? gap : Vector{};
        const Vector far = -(below < above ? below : above);
        metric.add(sums[v], near, far, c);
      }
    }
    GRAPHDIM_UNROLL
    for (std::size_t v = 0; v < count; ++v)
      std::memcpy(out->data() + v * size, &sums[v], sizeof(Vector));
  }

 private:
  static constexpr std::size_t size = sizeof(Vector) / sizeof(double);
  static constexpr std::size_t count = tile_tree::width / size;

  GRAPHDIM_ALWAYS_INLINE static void drop_sign(Vector& x) {
    if constexpr (size == 1) {
      x = std::abs(x);
    } else {
      using bits = decltype(x < Vector{});
      x = Vector(bits(x) & INT64_MAX);
    }
  }
};

/// The two kernels, compiled for one instruction set.
template <class Metric>
struct tile_kernels {
  using lanes = tile_tree::lanes;
  double (*to_points)(const Metric&, std::span<const lanes>, std::size_t, const lanes*, lanes*);
  void (*to_box)(const Metric&, std::span<const lanes>, const double*, const double*, lanes*);
};

#ifdef GRAPHDIM_X86_KERNELS
template <class Metric, class... Arguments>
[[gnu::target("avx2")]] double wide_to_points(const Metric& metric, Arguments... arguments) {
  return tile_kernel<avx2::doubles>::to_points(metric, arguments...);
}

template <class Metric, class... Arguments>
[[gnu::target("avx2")]] void wide_to_box(const Metric& metric, Arguments... arguments) {
  tile_kernel<avx2::doubles>::to_box(metric, arguments...);
}
#endif

template <class Metric>
tile_kernels<Metric> choose_tile_kernels([[maybe_unused]] const run_options& run) {
#ifdef GRAPHDIM_X86_KERNELS
  if (chosen_instructions(run) != instruction_set::portable) return {wide_to_points, wide_to_box};
#endif
  using kernel = tile_kernel<portable::doubles>;
  return {[](const Metric& metric, auto... rest) { return kernel::to_points(metric, rest...); },
          [](const Metric& metric, auto... rest) { kernel::to_box(metric, rest...); }};
}

}  // namespace graphdim::detail
