#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/index.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Rows that are stored side by side, so that one query meets them all in one pass.
inline constexpr std::size_t symbol_block = 8;

/// One query against some blocks.
struct symbol_job {
  const std::uint64_t* query;
  const std::uint64_t* first;
  std::size_t blocks, words, planes;
};

}  // namespace graphdim::detail

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/search/metric/symbol_kernels.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// Rows packed for the Hamming distance. Each column's values are numbered, and bit p of those
/// numbers goes to plane p, with 64 columns to a word. Two rows differ in a column if they do in
/// any plane, so binary data takes one bit a column and nucleotides two.
class symbol_table {
 public:
  explicit symbol_table(const point_block& points)
      : rows_(points.rows()), words_((points.columns() + 63) / 64) {
    points.visit([&](auto view) { pack(view); });
  }

  std::size_t rows() const { return rows_; }
  bool is_binary() const { return planes_ == 1; }

  symbol_table select(std::span<const point_index> rows) const {
    symbol_table part(rows.size(), words_, planes_);
    for (std::size_t i = 0; i < rows.size(); ++i)
      for (std::size_t e = 0; e < words_ * planes_; ++e)
        part.bits_[part.start(i) + e * symbol_block] = bits_[start(rows[i]) + e * symbol_block];
    return part;
  }

  std::uint32_t distance(std::size_t i, std::size_t j) const {
    int sum = 0;
    for (std::size_t w = 0; w < words_; ++w) {
      std::uint64_t differing = 0;
      for (std::size_t e = w * planes_; e < (w + 1) * planes_; ++e)
        differing |= bits_[start(i) + e * symbol_block] ^ bits_[start(j) + e * symbol_block];
      sum += std::popcount(differing);
    }
    return static_cast<std::uint32_t>(sum);
  }

  /// So many rows, a multiple of `symbol_block`, stay in the first cache while queries pass.
  std::size_t stretch() const {
    constexpr std::size_t cached_words = 2048;
    return symbol_block *
           std::clamp<std::size_t>(cached_words / (symbol_block * words_ * planes_ + 1), 1, 32);
  }

  /// A row of `from`, which is packed alike, against `count` rows from `first`, which begins a
  /// block. The last block is filled up with rows of zeros.
  symbol_job job(const symbol_table& from, std::size_t row, std::size_t first,
                 std::size_t count) const {
    return {from.bits_.data() + from.start(row), bits_.data() + start(first),
            (count + symbol_block - 1) / symbol_block, words_, planes_};
  }

 private:
  symbol_table(std::size_t rows, std::size_t words, std::size_t planes)
      : rows_(rows), words_(words), planes_(planes), bits_(room()) {}

  std::size_t room() const { return (rows_ / symbol_block + 1) * symbol_block * words_ * planes_; }
  std::size_t start(std::size_t row) const {
    return row / symbol_block * symbol_block * words_ * planes_ + row % symbol_block;
  }

  template <class Scalar>
  void pack(matrix_view<Scalar> points) {
    bits_.assign(room(), 0);
    if (rows_ == 0 || pack_binary(points)) return;
    std::vector<std::vector<Scalar>> symbols(points.columns());
    for (std::size_t c = 0; c < symbols.size(); ++c) {
      symbols[c] = symbols_of(points, c);
      planes_ = std::max(planes_, static_cast<std::size_t>(std::bit_width(symbols[c].size() - 1)));
    }
    bits_.assign(room(), 0);
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t c = 0; c < symbols.size(); ++c) {
        const std::uint64_t number = place_of(points(i, c), symbols[c]);
        for (std::size_t p = 0; p < planes_; ++p)
          bits_[start(i) + (c / 64 * planes_ + p) * symbol_block] |= (number >> p & 1U) << c % 64;
      }
    }
  }

  /// A bit says that a value is not the first row's. False if a column has a third value.
  template <class Scalar>
  bool pack_binary(matrix_view<Scalar> points) {
    const Scalar* const first = points.data();
    std::vector<Scalar> other(first, first + points.columns());
    for (std::size_t c = 0; c < other.size(); ++c)
      for (std::size_t i = 1; i < rows_ && other[c] == first[c]; ++i) other[c] = points(i, c);
    for (std::size_t i = 0; i < rows_; ++i) {
      const Scalar* const row = points.row(i).data();
      for (std::size_t w = 0; w < words_; ++w) {
        std::uint64_t not_first = 0;
        std::uint64_t not_other = 0;
        for (std::size_t c = std::min(64 * w + 64, other.size()); c-- > 64 * w;) {
          not_first = 2 * not_first + (row[c] != first[c] ? 1U : 0U);
          not_other = 2 * not_other + (row[c] != other[c] ? 1U : 0U);
        }
        if ((not_first & not_other) != 0) return false;
        bits_[start(i) + w * symbol_block] = not_first;
      }
    }
    return true;
  }

  /// A column's different values, rising. A few are quicker to collect than to sort out.
  template <class Scalar>
  static std::vector<Scalar> symbols_of(matrix_view<Scalar> points, std::size_t column) {
    std::vector<Scalar> symbols;
    for (std::size_t i = 0; i < points.rows(); ++i) {
      const Scalar value = points(i, column);
      if (symbols.size() > few_symbols || std::count(symbols.begin(), symbols.end(), value) == 0)
        symbols.push_back(value);
    }
    std::sort(symbols.begin(), symbols.end());
    symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
    return symbols;
  }

  template <class Scalar>
  static std::uint64_t place_of(Scalar value, const std::vector<Scalar>& symbols) {
    if (symbols.size() > few_symbols) {
      return static_cast<std::uint64_t>(std::lower_bound(symbols.begin(), symbols.end(), value) -
                                        symbols.begin());
    }
    std::uint64_t below = 0;  // with no branch to mispredict
    for (const Scalar symbol : symbols) below += symbol < value ? 1U : 0U;
    return below;
  }

  static constexpr std::size_t few_symbols = 24;

  std::size_t rows_;
  std::size_t words_;
  std::size_t planes_ = 1;
  std::vector<std::uint64_t> bits_;
};

}  // namespace graphdim::detail
