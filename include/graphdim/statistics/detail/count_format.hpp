#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/points/point_source.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <map>
#include <numbers>
#include <optional>
#include <vector>

// Recognising counts, as they were counted or as people normalise them.

namespace graphdim::detail {

/// How a count x was stored. A normalised row has its own factor s, and its least value is taken
/// for a count of 1.
struct count_format {
  enum class form { raw, logarithm, square_root, scaled };  // x, log(1 + s x), sqrt(s x), s x
  form stored = form::raw;
  double log_of_base = 1;
  bool may_lack_ones = false;  ///< Whether a row's least value may be a count above 1.

  double linear(double value) const {
    if (stored == form::logarithm) return std::expm1(value * log_of_base);
    return stored == form::square_root ? value * value : value;
  }

  /// The counts before rounding. Expects positive values.
  sparse_row unrounded(sparse_row row) const {
    if (stored == form::raw || row.empty()) return row;
    const double one = linear(std::ranges::min(row, {}, &sparse_entry::value).value);
    for (sparse_entry& entry : row) entry.value = linear(entry.value) / one;
    if (may_lack_ones) {
      const double least = least_count(row);
      for (sparse_entry& entry : row) entry.value *= least;
    }
    return row;
  }

  /// The least whole number that makes whole numbers of a row's ratios to its least value, or 1.
  static double least_count(const sparse_row& ratios) {
    for (double least = 1; least <= largest_least_count; ++least)
      if (are_whole(ratios, least)) return least;
    return 1;
  }

  /// Few stored digits blur large counts, so the small ones are checked, which must be most.
  static bool are_whole(const sparse_row& row, double factor) {
    std::size_t checked = 0;
    for (const auto [column, value] : row) {
      const double count = factor * value;
      if (count > 4 * largest_least_count) continue;
      if (std::abs(count - std::round(count)) > 0.02) return false;
      ++checked;
    }
    return 2 * checked >= row.size();
  }

  static constexpr double largest_least_count = 200;

  /// Whatever the row holds, the results are whole numbers from 1.
  sparse_row counts_of(sparse_row row) const {
    constexpr double largest = 1e15;
    std::erase_if(row, [](const sparse_entry& entry) { return entry.value < 0; });
    row = unrounded(std::move(row));
    for (sparse_entry& entry : row)
      entry.value = entry.value < largest ? std::max(std::round(entry.value), 1.0) : largest;
    return row;
  }

  /// Only small counts are checked in a normalised row: few stored digits blur the large ones.
  bool fits(const sparse_row& row) const {
    if (may_lack_ones) return are_whole(unrounded(row), 1);
    return std::ranges::all_of(unrounded(row), [&](const sparse_entry& entry) {
      const double miss = std::abs(entry.value - std::round(entry.value));
      return stored == form::raw ? miss == 0 : entry.value > 6 || miss < 0.03 * entry.value;
    });
  }
};

/// Which whole numbers to take for counts. With `any`, the caller checks their noise itself.
enum class whole_numbers { spread_like_counts, any };

/// Whether whole numbers are spread as counts are. Pixels, ratings and bits pile up at the top of
/// their scale. Counts thin out there, and are mostly small or differ widely between columns.
inline bool is_spread_like_counts(std::span<const sparse_row> rows, std::size_t columns,
                                  count_format format, whole_numbers taken) {
  constexpr std::size_t many_columns = 50;
  std::map<double, double> frequency;
  std::vector<double> sums(columns);
  double non_zeros = 0;
  for (const sparse_row& row : rows) {
    for (const auto [column, count] : format.counts_of(row)) {
      ++frequency[count];
      ++non_zeros;
      sums[column] += count;
    }
  }
  if (frequency.empty()) return false;
  const auto [top, at_top] = *frequency.rbegin();
  const bool takes_any = taken == whole_numbers::any &&
                         (format.stored == count_format::form::raw || format.may_lack_ones);
  // Of very small counts even the largest is common, but less so than the one before.
  if (takes_any && top < 10 && frequency.contains(top - 1) && 2 * at_top < frequency[top - 1])
    return true;
  if (at_top > 0.01 * non_zeros) return false;
  double commonest = 0;
  for (const auto& [count, times] : frequency) commonest = std::max(commonest, times);
  const bool has_zeros = non_zeros < 0.99 * real(rows.size() * columns);
  if (has_zeros && frequency[1] > commonest / 4 && frequency[2] > frequency[1] / 50) return true;
  if (takes_any) return true;
  if (format.stored != count_format::form::raw || columns < many_columns) return false;
  for (double& sum : sums) sum = std::log1p(sum);
  return spread(sums) > 0.7;
}

/// Looks at a few rows. Data that is not counts is nearly always told by the first of them.
inline std::optional<count_format> find_count_format(
    const point_source& source, whole_numbers taken = whole_numbers::spread_like_counts) {
  using form = count_format::form;
  constexpr std::size_t fewest_columns = 16;  // of fewer, the total is too likely a real factor
  constexpr std::size_t most_probes = 100;
  if (source.columns() < fewest_columns) return {};
  std::vector<sparse_row> probes(std::min(source.rows(), most_probes));
  for (std::size_t i = 0; i < probes.size(); ++i) {
    source.read_non_zeros(i * source.rows() / probes.size(), probes[i]);
    for (const sparse_entry& entry : probes[i])
      if (entry.value < 0) return {};
  }
  for (const count_format format : {count_format{form::raw},
                                    {form::logarithm},
                                    {form::logarithm, std::numbers::ln2},
                                    {form::logarithm, std::numbers::ln10},
                                    {form::scaled},
                                    {form::square_root},
                                    {form::logarithm, 1, true},
                                    {form::logarithm, std::numbers::ln2, true}}) {
    if (format.may_lack_ones && taken != whole_numbers::any) break;
    // A normalised row that has no count of 1 does not fit.
    const std::size_t allowed = format.stored == form::raw ? 0 : probes.size() / 10;
    std::size_t misfits = 0;
    for (std::size_t i = 0; i < probes.size() && misfits <= allowed; ++i)
      misfits += format.fits(probes[i]) ? 0U : 1U;
    if (misfits > allowed) continue;
    if (is_spread_like_counts(probes, source.columns(), format, taken)) return format;
    if (format.stored == form::raw) break;
  }
  return {};
}

}  // namespace graphdim::detail
