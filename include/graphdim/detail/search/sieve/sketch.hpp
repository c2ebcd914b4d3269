#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/sieve/principal_axes.hpp>
#include <graphdim/detail/search/sieve/sieve_plan.hpp>
#include <numeric>
#include <utility>

namespace graphdim::detail {

/// Points in whole numbers, in the order of a kd-tree over their leading coordinates.
struct sketch {
  kd_tree tree;
  sieve_rows rows;
  full_rows full;
  std::size_t stripe;  ///< Points side by side in `rows`: a power of two.

  /// Where a point's first word is. The others follow `stripe` apart.
  std::int32_t* words_of(std::size_t position) const {
    return &rows.values[(position & ~(stripe - 1)) * rows.words + (position & (stripe - 1))];
  }

  /// Makes the point at `position` query q of a packet.
  void copy_to(sieve_packet& queries, std::size_t q, std::size_t position) const {
    queries.words[q] = words_of(position);
    const float* leading = tree.blocks.as<float>().data() + tree.offset_of(position);
    for (std::size_t c = 0; c < tree.columns; ++c)
      queries.coordinates[q * tree.columns + c] = leading[c * leaf_size];
    queries.row[q] = tree.order[position];
    queries.term[q] = rows.query_terms[position];
  }
};

/// Makes sketches, and knows how much farther apart a sketch can put two points than they are.
/// docs/search-engine.md derives the bound.
class sketcher {
 public:
  sketcher(sieve_plan plan, const kernel_set& kernels, const run_options& run)
      : frame_(std::move(plan.frame)),
        axes_(std::move(plan.axes)),
        byte_step_(kernels.has_quad_products ? plan.byte_step : 0),
        kernels_(kernels) {
    const double stretch = axes_.rows() > 0 ? largest_stretch(axes_.view(), run) : 1;
    if (!(stretch < 1.01)) axes_ = {};  // axes this far from orthonormal could overflow 16 bits
    zoom_ = frame_.zoom() * (axes_.rows() > 0 ? stretch : 1) * (1 + 1e-6);  // rounded up
    const double rounding_to_integers = std::sqrt(real(frame_.columns()));
    const double projecting = 1.0625 * std::sqrt(real(axes_.rows())) * real(axes_.columns());
    constexpr double placing = 8;
    error_ =
        rounding_to_integers + 2 * sieve_frame::radius * (projecting + placing) * float_rounding;
  }

  sketch make(const point_block& points, const run_options& run) const {
    const std::size_t size = points.rows();
    const bool projects = axes_.rows() > 0;
    const std::size_t width = projects ? axes_.rows() : points.columns();
    const std::size_t words = byte_step_ > 0 ? (width + 3) / 4 : (width + 1) / 2;
    const full_rows full =
        new_rows(size, round_up((points.columns() + 1) / 2, full_rows::multiple));
    const full_rows unsorted = projects || byte_step_ > 0 ? new_rows(size, words) : full;
    const buffer<std::int32_t> sums(size, 0);
    const buffer<float> byte_errors(size, 0);
    matrix<float> leading(size, std::min(width, tree_columns));
    const std::size_t grain = std::max<std::size_t>(32, (1U << 16U) / points.columns());
    parallel_chunks(size, grain, run, "indexing", [&](loop_chunk share) {
      const buffer<point_index> rows(share.end - share.begin);
      std::iota(rows.begin(), rows.end(), static_cast<point_index>(share.begin));
      matrix<float> placed = frame_.place(points, rows);
      round_rows(placed, full, share.begin);
      if (projects) placed = row_products(placed.view(), axes_.view(), nested(run, 0));
      if (byte_step_ > 0) {
        round_to_bytes(placed, unsorted, share.begin, sums, byte_errors);
      } else if (projects) {
        round_rows(placed, unsorted, share.begin);
      }
      for (std::size_t i = 0; i < rows.size(); ++i)
        for (std::size_t c = 0; c < leading.columns(); ++c)
          leading(rows[i], c) = static_cast<std::int16_t>(nearest_integer(placed(i, c)));
    });

    sketch made{
        kd_tree(point_block(leading.view()), kernels_.fanout, run), {}, full, 2 * kernels_.lanes};
    const std::size_t padded = made.tree.leaves() * leaf_size;
    made.rows = {words,
                 buffer<std::int32_t>(padded * words),
                 buffer<std::int32_t>(padded),
                 buffer<std::int32_t>(padded),
                 byte_step_,
                 std::ranges::max(byte_errors)};
    parallel_for(padded, 4 * grain, run, "indexing", [&](std::size_t i) {
      const point_index row = made.tree.order[std::min(i, size - 1)];
      std::int32_t* to = made.words_of(i);
      for (std::size_t w = 0; w < words; ++w)
        to[w * made.stripe] = unsorted.values[row * unsorted.words + w];
      made.rows.half_norms[i] = unsorted.half_norms[row];
      made.rows.query_terms[i] = unsorted.half_norms[row] + 128 * sums[row];
    });
    return made;
  }

  /// The largest key that a pair at this distance can have.
  std::int32_t limit(double distance) const {
    const double length = distance * frame_.scale() * zoom_ + error_;
    return static_cast<std::int32_t>(std::min(length * length / 2 + 1, no_limit - 1.0));
  }

 private:
  /// The tree's boxes cover only so many leading coordinates: more would cost more than they prune.
  static constexpr std::size_t tree_columns = 12;

  static full_rows new_rows(std::size_t size, std::size_t words) {
    return {words, buffer<std::int32_t>(size * words), buffer<std::int32_t>(size)};
  }

  /// Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  static std::uint32_t nearest_integer(float x) {
    return std::bit_cast<std::uint32_t>(x + 0x1.8p23F) & 0xffffU;
  }

  [[gnu::noinline]] static void round_rows(const matrix<float>& placed, const full_rows& out,
                                           std::size_t first) {
    const buffer<std::int16_t> halves(2 * out.words, 0);
    for (std::size_t i = 0; i < placed.rows(); ++i) {
      const float* row = placed.row(i).data();
      std::int16_t* to = halves.data();
      for_each_fast(placed.columns(), [&](std::size_t c) {
        to[c] = static_cast<std::int16_t>(nearest_integer(row[c]));
      });
      std::int32_t square = 0;
      for_each_fast(placed.columns(), [&](std::size_t c) { square += to[c] * to[c]; });
      std::memcpy(&out.values[(first + i) * out.words], to, 4 * out.words);
      out.half_norms[first + i] = square / 2;
    }
  }

  /// Cuts each coordinate to the range of a byte, which never lengthens a distance, and rounds it.
  [[gnu::noinline]] void round_to_bytes(const matrix<float>& placed, const full_rows& out,
                                        std::size_t first, const buffer<std::int32_t>& sums,
                                        const buffer<float>& errors) const {
    const std::size_t width = placed.columns();
    const buffer<std::int16_t> whole(round_up(width, 4), 0);
    const buffer<float> moved(width);
    const float factor = 1 / byte_step_;
    for (std::size_t i = 0; i < placed.rows(); ++i) {
      const float* row = placed.row(i).data();
      std::int16_t* to = whole.data();
      float* by = moved.data();
      for_each_fast(width, [&](std::size_t c) {
        const float x = row[c] * factor;
        const float capped = x < 127 ? x : 127;
        const float cut = capped > -127 ? capped : -127;
        to[c] = static_cast<std::int16_t>(nearest_integer(cut));
        by[c] = cut - static_cast<float>(to[c]);
      });
      std::int32_t sum = 0;
      std::int32_t square = 0;
      for_each_fast(width, [&](std::size_t c) {
        sum += to[c];
        square += to[c] * to[c];
      });
      auto* bytes = reinterpret_cast<unsigned char*>(&out.values[(first + i) * out.words]);
      for_each_fast(whole.size(),
                    [&](std::size_t c) { bytes[c] = static_cast<unsigned char>(to[c]); });
      out.half_norms[first + i] = square / 2;
      sums[first + i] = sum;
      constexpr float float_slack = 0.01F;  // for the rounding of `x`, and of this sum
      errors[first + i] = std::sqrt(dot_product(by, by, width)) * (1 + float_slack) + float_slack;
    }
  }

  sieve_frame frame_;
  matrix<float> axes_;
  float byte_step_;
  kernel_set kernels_;
  double zoom_ = 1;
  double error_ = 0;  ///< How far rounding can move the distance between two sketched points.
};

}  // namespace graphdim::detail
