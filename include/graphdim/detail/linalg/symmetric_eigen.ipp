#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <graphdim/detail/linalg/vector_sums.ipp>
#include <limits>
#include <span>
#include <utility>

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/linalg/symmetric_eigen.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// An entry this small beside the largest is rounding error, and counts as 0. That spares most of
/// the work on a matrix of low rank.
inline constexpr double negligible_share = std::numeric_limits<double>::epsilon();

GRAPHDIM_INLINE symmetric_eigen::symmetric_eigen(std::size_t order)
    : order_(order),
      step_(round_up(order_, 8) | 8U),  // an odd number of cache lines spreads rows over the cache
      shortest_normal_(order_),
      reflections_(round_up(order_, 8) * step_, 0),
      values_(order_),
      places_(first_indices(order_)) {}

GRAPHDIM_INLINE double symmetric_eigen::load(matrix_view<double> symmetric) {
  double largest = std::numeric_limits<double>::min();
  for (std::size_t i = 0; i < order_; ++i)
    for (const double entry : symmetric.row(i).first(i + 1))
      largest = std::max(largest, std::abs(entry));
  require(largest < std::numeric_limits<double>::infinity(),
          "the coordinates are too large to be squared; scale them down");
  const double unit = std::ldexp(1.0, std::ilogb(largest));
  for (std::size_t i = 0; i < order_; ++i)
    add_multiple(&reflections_[i * step_], symmetric.row(i).data(), std::min(order_, (i | 7U) + 1),
                 1 / unit);
  return unit;
}

GRAPHDIM_INLINE buffer<double> symmetric_eigen::tridiagonal(matrix_view<double> symmetric,
                                                            const run_options& run) {
  symmetric_eigen solver(symmetric.rows());
  const double unit = solver.load(symmetric);
  const buffer<double> bands(2 * symmetric.rows(), 0);
  solver.reduce(bands.data(), &bands[symmetric.rows()], run);
  for (double& entry : bands) entry *= unit;
  return bands;
}

GRAPHDIM_INLINE symmetric_eigen::symmetric_eigen(matrix_view<double> symmetric,
                                                 const run_options& run)
    : symmetric_eigen(symmetric.rows()) {
  const double unit = load(symmetric);
  const buffer<double> bands(2 * order_ + 1, 0);
  reduce(bands.data(), &bands[order_], run);
  diagonalize(bands.data(), &bands[order_]);
  std::reverse(places_.begin(), places_.end());  // the largest values tend to end at the bottom
  for (std::size_t i = 1; i < order_; ++i)
    for (std::size_t j = i; j > 0 && bands[places_[j]] > bands[places_[j - 1]]; --j)
      std::swap(places_[j], places_[j - 1]);
  for (std::size_t i = 0; i < order_; ++i) values_[i] = bands[places_[i]] * unit;
}

/// From the last row up. Each reflection's update of the matrix waits for the pass that multiplies
/// it by the next normal, which halves the traffic to memory.
GRAPHDIM_INLINE void symmetric_eigen::reduce(double* diagonal, double* beside,
                                             const run_options& run) {
  const auto update_and_multiply = GRAPHDIM_KERNEL(run, update_and_multiply);
  const buffer<double> scratch(6 * step_, 0);
  double* v = scratch.data();
  double* next = v + step_;
  double* w = next + step_;
  double* product = w + 2 * step_;  // like `w`, with room for a second vector
  double largest = 1;               // as `load` scaled it
  for (std::size_t i = order_; i-- > 0;) {
    if (i % 64 == 63) report_progress(run, "eigenvalues", 1 - std::pow(real(i) / real(order_), 3));
    double* const row = &reflections_[i * step_];
    add_multiple(row, w, round_up(i + 1, 8), -v[i]);
    add_multiple(row, v, round_up(i + 1, 8), -w[i]);
    diagonal[i] = row[i];
    if (i == 0) break;
    std::fill(row + i, row + round_up(i + 1, 8), 0.0);
    v[i] = w[i] = 0;

    const std::size_t whole = round_up(i, 8);
    const double length = std::sqrt(dot_product(row, row, whole));
    largest = std::max({largest, length, std::abs(diagonal[i])});
    const bool reflects = i > 1 && length > negligible_share * largest;
    const bool has_update = shortest_normal_ == i + 1;
    if (reflects) shortest_normal_ = i;
    const double last = row[i - 1];
    beside[i - 1] = reflects ? -std::copysign(length, last) : last;
    row[i - 1] -= beside[i - 1];
    const double scale = reflects ? 1 / std::sqrt(length * (length + std::abs(last))) : 0;
    for_each_fast(round_up(i + 1, 8), [=](std::size_t c) { next[c] = row[c] *= scale; });

    std::fill_n(product, whole, 0.0);
    if (reflects || has_update)
      update_and_multiply(reflections_.data(), step_, i, v, w, next, product);
    std::fill(product + i, product + round_up(i + 1, 8), 0.0);
    add_multiple(product, next, whole, -dot_product(product, next, whole) / 2);
    std::swap(v, next);
    std::swap(w, product);
  }
}

GRAPHDIM_INLINE void symmetric_eigen::diagonalize(double* diagonal, double* beside) {
  double largest = 1;
  for (std::size_t i = 0; i < order_; ++i)
    largest = std::max({largest, std::abs(diagonal[i]), std::abs(beside[i])});
  const auto splits_after = [&](std::size_t i) {
    return !(std::abs(beside[i]) > negligible_share * largest);
  };
  rotations_.reserve(order_ * (order_ + order_ / 2 + 8));
  ask_for_huge_pages(rotations_.data(), rotations_.capacity() * sizeof(rotation));
  sweeps_.reserve(3 * order_);
  for (std::size_t last = std::max<std::size_t>(order_, 1) - 1; last > 0;) {
    std::size_t first = last;
    while (first > 0 && !splits_after(first - 1)) --first;
    if (first == last) {
      --last;
      continue;
    }
    require<error>(sweeps_.size() < 30 * order_, "the eigenvalues did not converge");
    if (first > 0) beside[first - 1] = 0;
    sweeps_.push_back({first, last});
    const double half_gap = (diagonal[last - 1] - diagonal[last]) / 2;
    const double square = beside[last - 1] * beside[last - 1];
    const double root = std::copysign(std::sqrt(half_gap * half_gap + square), half_gap);
    // Each rotation turns (x, bulge) onto the first axis, and leaves a bulge one row further down.
    double x = diagonal[first] - diagonal[last] + square / (half_gap + root);
    double bulge = beside[first];
    double upper = diagonal[first];
    double between = beside[first];
    for (std::size_t i = first; i < last; ++i) {
      const double squares = x * x + bulge * bulge;
      const double length = std::sqrt(squares);
      const bool turns = squares > 0x1p-860;
      const double inverse = length * (1 / squares);  // the root and the division overlap
      const double cosine = turns ? x * inverse : 1;
      const double sine = turns ? bulge * inverse : 0;
      rotations_.push_back({cosine, sine});
      if (i > first) beside[i - 1] = turns ? length : x;
      const double mixed = sine * (diagonal[i + 1] - upper) + cosine * (2 * between);
      diagonal[i] = upper + sine * mixed;
      upper = diagonal[i + 1] - sine * mixed;
      x = cosine * mixed - between;
      bulge = sine * beside[i + 1];
      between = cosine * beside[i + 1];
    }
    diagonal[last] = upper;
    beside[last - 1] = x;
  }
}

GRAPHDIM_INLINE matrix<double> symmetric_eigen::vectors(std::size_t count,
                                                        const run_options& run) const {
  const std::size_t width = GRAPHDIM_KERNEL(run, strip_width);
  const auto undo_rotations = GRAPHDIM_KERNEL(run, undo_rotations);
  const auto undo_reflections = GRAPHDIM_KERNEL(run, undo_reflections);
  matrix<double> found(count, order_);
  const std::size_t grain = width * (1 + (1U << 16U) / (order_ * order_ + 1));
  parallel_chunks(count, grain, run, "eigenvectors", [&](loop_chunk share) {
    for (std::size_t first = share.begin; first < share.end; first += width) {
      const std::size_t filled = std::min(width, share.end - first);
      const buffer<double> strip(order_ * width, 0);
      std::size_t top = order_;
      for (std::size_t j = 0; j < filled; ++j) {
        strip[places_[first + j] * width + j] = 1;
        top = std::min<std::size_t>(top, places_[first + j]);
      }
      // The last sweeps turn only rows above these values, where the strip holds zeros.
      std::span<const sweep> sweeps = sweeps_;
      const rotation* end = rotations_.data() + rotations_.size();
      for (; !sweeps.empty() && sweeps.back().last < top; sweeps = sweeps.first(sweeps.size() - 1))
        end -= sweeps.back().last - sweeps.back().first;
      undo_rotations(sweeps, end, strip.data());
      undo_reflections(reflections_.data(), step_, {shortest_normal_, order_}, strip.data());
      for (std::size_t j = 0; j < filled; ++j)
        for (std::size_t i = 0; i < order_; ++i) found(first + j, i) = strip[i * width + j];
    }
  });
  return found;
}

}  // namespace graphdim::detail
