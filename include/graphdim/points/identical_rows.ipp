#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/random.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/row_kernels.hpp>

namespace graphdim::detail {

inline std::vector<keyed_row> hash_rows(const point_source& source, const run_options& run) {
  const std::uint64_t salt = random_source(run.seed).bits();
  const std::size_t columns = source.columns();
  std::vector<keyed_row> hashed = filled_array<keyed_row>(source.rows());
  const auto hash_stored = [&]<class Scalar>(Scalar /*kind*/) {
    const auto hash = GRAPHDIM_KERNEL(run, hash_of_row<Scalar>);
    parallel_for(source.rows(), rows_per_chunk(columns), run, "reading", [&](std::size_t row) {
      const Scalar* const stored = source.stored_row<Scalar>(row);
      require_finite<Scalar>({stored, columns}, row);
      hashed[row] = {hash(stored, columns, salt), static_cast<point_index>(row)};
    });
  };
  if (source.is_sparse()) {
    // Start from the hash of a row of zeros, and exchange the terms of the non-zeros.
    const std::uint64_t of_zeros = hash_row(std::vector<double>(columns), salt);
    const auto hash = [&](std::size_t row, const sparse_row& non_zeros) {
      std::uint64_t sum = of_zeros;
      for (const auto [column, value] : non_zeros)
        sum += hash_term(column, value, salt) - hash_term(column, 0, salt);
      hashed[row] = {sum, static_cast<point_index>(row)};
    };
    read_sparse_rows(source, source.rows(), run, std::identity(), hash);
  } else if (source.stored_row<float>(0) != nullptr) {
    hash_stored(float{});
  } else if (source.stored_row<double>(0) != nullptr) {
    hash_stored(double{});
  } else {
    const auto hash = GRAPHDIM_KERNEL(run, hash_of_row<double>);
    read_rows(source, source.rows(), run, std::identity(), [&](std::size_t row, auto coordinates) {
      hashed[row] = {hash(coordinates.data(), columns, salt), static_cast<point_index>(row)};
    });
  }
  return hashed;
}

/// Compares two rows that have been checked, with room of its own for reading them.
class row_comparer {
 public:
  explicit row_comparer(const point_source& source)
      : source_(source), a_(source.is_sparse() ? 0 : source.columns()), b_(a_.size()) {}

  bool identical(point_index row, point_index other) {
    if (source_.is_sparse()) {
      source_.read_non_zeros(row, sparse_a_);
      source_.read_non_zeros(other, sparse_b_);
      return sparse_a_ == sparse_b_;
    }
    if (const auto* floats = source_.stored_row<float>(row))
      return std::equal(floats, floats + a_.size(), source_.stored_row<float>(other));
    if (const auto* doubles = source_.stored_row<double>(row))
      return std::equal(doubles, doubles + a_.size(), source_.stored_row<double>(other));
    source_.read(row, a_);
    source_.read(other, b_);
    return a_ == b_;
  }

 private:
  const point_source& source_;
  std::vector<double> a_, b_;
  sparse_row sparse_a_, sparse_b_;
};

GRAPHDIM_INLINE void sort_by_key(std::vector<keyed_row>& rows, const run_options& run) {
  bucket_sort(rows, [](const keyed_row& row) { return sort_key(row); }, run);
}

GRAPHDIM_INLINE row_classes classify_rows(const point_source& source, const run_options& run) {
  std::vector<keyed_row> hashed = hash_rows(source, run);
  sort_by_key(hashed, run);

  row_classes classes{{}, first_indices(source.rows())};
  row_comparer rows(source);
  std::size_t same_hash = 0;  // where the classes with the current hash begin
  for (std::size_t i = 0; i < hashed.size(); ++i) {
    const point_index row = hashed[i].second;
    if (i > 0 && hashed[i].first != hashed[i - 1].first) same_hash = classes.distinct.size();
    std::size_t match = same_hash;
    while (match < classes.distinct.size() && !rows.identical(row, classes.distinct[match]))
      ++match;
    if (match == classes.distinct.size()) classes.distinct.push_back(row);
    classes.first_copy[row] = classes.distinct[match];
  }
  return classes;
}

}  // namespace graphdim::detail
