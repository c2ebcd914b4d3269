#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim {

// Each rule takes positive eigenvalues from largest to smallest.
namespace detail::rank_rules {

using spectrum = std::span<const double>;

inline double total(spectrum values) { return std::accumulate(values.begin(), values.end(), 0.0); }

inline std::size_t count_above(spectrum values, double level) {
  // The slack keeps rounding from splitting equal eigenvalues.
  const auto above = [&](double value) { return value > level + spectrum_floor * values[0]; };
  return static_cast<std::size_t>(std::ranges::count_if(values, above));
}

/// The fewest components that hold `share` of the total.
inline std::size_t holding(spectrum values, double share) {
  double missing = (share - spectrum_floor * real(values.size())) * total(values);
  std::size_t count = 0;
  do {
    missing -= values[count++];
  } while (missing > 0 && count < values.size());
  return count;
}

inline double participation(spectrum values) {
  const double sum = total(values);
  double squares = 0;
  for (const double value : values) squares += (value / sum) * (value / sum);
  return 1 / squares;
}

/// Roy and Vetterli's: the exponential of the entropy of the singular values' shares.
inline double effective_rank(spectrum values) {
  double sum = 0;
  for (const double value : values) sum += std::sqrt(value);
  double entropy = 0;
  for (const double value : values)
    entropy -= std::sqrt(value) / sum * std::log(std::sqrt(value) / sum);
  return std::exp(entropy);
}

inline std::size_t max_gap(spectrum values) {
  std::size_t best = 1;
  for (std::size_t j = 2; j < values.size(); ++j)
    if (values[j - 1] / values[j] > values[best - 1] / values[best]) best = j;
  return best;
}

/// Takes the mean of the eigenvalues from the one that reaches `signal` as noise. Of what is left,
/// counts up to the first ratio above `gap`, or until `share` is held.
inline std::size_t fan(spectrum values, double gap, double share, double signal) {
  const spectrum tail = values.subspan(holding(values, signal) - 1);
  const double noise = total(tail) / real(tail.size());
  std::vector<double> denoised;
  for (const double value : values) denoised.push_back(value - noise);
  const std::size_t enough = holding(denoised, share);
  for (std::size_t j = 1; j < enough; ++j)
    if (denoised[j] >= 0 && denoised[j - 1] > gap * denoised[j]) return j;
  return enough;
}

/// How many leading shares exceed those of a stick broken at random.
inline std::size_t broken_stick(spectrum values) {
  const double sum = total(values);
  double piece = 0;
  for (std::size_t j = 1; j <= values.size(); ++j) piece += 1 / real(j);
  for (std::size_t j = 0; j < values.size(); ++j) {
    if (values[j] / sum < piece / real(values.size())) return j;
    piece -= 1 / real(j + 1);
  }
  return values.size();
}

}  // namespace detail::rank_rules
}  // namespace graphdim
