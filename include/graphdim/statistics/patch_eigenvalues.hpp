#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <graphdim/statistics/patch_kernels.hpp>
#include <graphdim/statistics/patch_spectrum.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Answers questions on the eigenvalues of a patch's products by counting them, which takes a
/// fraction of the time that finding them all would. Expects entries of about 1 at most.
class patch_eigenvalues {
 public:
  patch_eigenvalues(const matrix<double>& products, const run_options& run)
      : count_(GRAPHDIM_KERNEL(run, count_eigenvalues<>)) {
    // A large patch that spans very few directions is reduced to those first.
    const auto factor =
        products.rows() >= 32 ? low_rank_factor(products, products.rows() / 8) : std::nullopt;
    const buffer<double> bands =
        factor
            ? symmetric_eigen::tridiagonal(self_products(rows_of(factor->view()), run).view(), run)
            : symmetric_eigen::tridiagonal(products.view(), run);
    const std::size_t order = bands.size() / 2;
    diagonal_.assign(bands.begin(), bands.begin() + order);
    couplings_.resize(order);
    for (std::size_t i = 1; i < order; ++i) couplings_[i] = std::pow(bands[order + i - 1], 2);
    for (const double entry : diagonal_) total_ += entry;
  }

  double total() const { return total_; }

  /// The first `count`, each to a millionth of their total.
  std::vector<double> leading(std::size_t count) const {
    constexpr int halvings = 20;
    const std::size_t sought = std::min(count, diagonal_.size());
    const std::size_t length = round_up(sought, 8);  // whole vectors, on any instruction set
    std::vector<double> room(2 * length);
    const std::span levels(room.data(), length);
    double* counts = &room[length];
    double step = total_ / 2;
    std::ranges::fill(levels, step);
    for (int halving = 0; halving < halvings; ++halving) {
      count_(diagonal_, couplings_.data(), levels, counts);
      step /= 2;
      for (std::size_t j = 0; j < sought; ++j)
        levels[j] += std::copysign(step, counts[j] - real(j) - 0.5);
    }
    room.resize(sought);
    room.resize(count);
    return room;
  }

  /// How many are above this share of the largest.
  std::size_t count_above(double share) const {
    constexpr std::size_t sections = 16;
    constexpr int rounds = 10;  // they leave 16^-10 of the total in doubt
    std::array<double, sections> levels{};
    std::array<double, sections> counts{};
    double low = 0;
    double step = total_;
    for (int round = 0; round < rounds; ++round) {
      step /= sections;
      for (std::size_t j = 0; j < sections; ++j) levels[j] = low + step * real(j);
      count_(diagonal_, couplings_.data(), levels, counts.data());
      for (std::size_t j = 0; j < sections && counts[j] > 0; ++j) low = levels[j];
    }
    levels.fill(share * (low + step));
    count_(diagonal_, couplings_.data(), levels, counts.data());
    return static_cast<std::size_t>(counts[0]);
  }

 private:
  decltype(&portable::count_eigenvalues<>) count_;
  std::vector<double> diagonal_, couplings_;
  double total_ = 0;
};

}  // namespace graphdim::detail
