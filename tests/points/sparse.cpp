#include <Eigen/SparseCore>
#include <cstdint>
#include <graphdim/core/random.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

template <class Offset, class Index, class Scalar>
struct csr_buffers {
  std::vector<Offset> offsets{0};
  std::vector<Index> indices;
  std::vector<Scalar> values;
  std::size_t columns = 0;

  auto view() const { return csr_view(offsets, indices, values, columns); }
  void add(std::size_t column, double value) {
    indices.push_back(static_cast<Index>(column));
    values.push_back(static_cast<Scalar>(value));
  }
  void end_row() { offsets.push_back(static_cast<Offset>(values.size())); }
};

/// Small counts, with repeated rows, empty rows, an empty column and a constant one.
matrix<double> sparse_counts(std::uint64_t seed) {
  random_source random(seed);
  matrix<double> counts(400, 12);
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    for (std::size_t c = 2; c < counts.columns(); ++c)
      if (random.chance(0.15)) counts(i, c) = static_cast<double>(1 + random.below(4));
    if (seed % 2 == 0) counts(i, 1) = 3;
  }
  return counts;
}

/// The columns come in random order, some values in two parts, and some zeros are stored.
template <class Offset, class Index, class Scalar>
auto untidy_csr(const matrix<double>& counts) {
  random_source random(5);
  csr_buffers<Offset, Index, Scalar> csr;
  csr.columns = counts.columns();
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    std::vector<double> left(counts.row(i).begin(), counts.row(i).end());
    for (const point_index c : random.choose(csr.columns, csr.columns)) {
      if (left[c] == 0 || !random.chance(0.3)) continue;
      csr.add(c, 1);
      left[c] -= 1;
    }
    for (const point_index c : random.choose(csr.columns, csr.columns))
      if (left[c] != 0 || random.chance(0.1)) csr.add(c, left[c]);
    csr.end_row();
  }
  return csr;
}

/// The source reads, and is prepared, exactly as the dense points are.
void check_sparse(const point_source& source, const matrix<double>& dense) {
  REQUIRE(source.is_sparse());
  REQUIRE(source.rows() == dense.rows());
  REQUIRE(source.columns() == dense.columns());
  std::vector<double> row(dense.columns());
  sparse_row found;
  for (std::size_t i = 0; i < dense.rows(); ++i) {
    source.read(i, row);
    REQUIRE(std::ranges::equal(row, dense.row(i)));
    sparse_row expected;
    for (std::uint32_t c = 0; c < row.size(); ++c)
      if (row[c] != 0) expected.push_back({c, row[c]});
    source.read_non_zeros(i, found);
    REQUIRE(found == expected);
    point_source(dense).read_non_zeros(i, found);
    REQUIRE(found == expected);
  }
  for (const std::size_t at_most : {max_rows, std::size_t{50}}) {
    const auto ours = detail::find_distinct_points(source, at_most, {.threads = 2, .seed = 3});
    const auto plain = detail::find_distinct_points(dense, at_most, {.threads = 1, .seed = 3});
    CHECK(ours.origin.duplicates > 0);
    CHECK(*ours.origin.first_copy == *plain.origin.first_copy);
    CHECK(ours.origin.row_of_point == plain.origin.row_of_point);
    REQUIRE(ours.origin.varying_columns == plain.origin.varying_columns);
    for (std::size_t i = 0; i < plain.points.rows(); ++i)
      for (std::size_t c = 0; c < plain.points.columns(); ++c)
        REQUIRE(ours.points(i, c) == plain.points(i, c));
  }
}

}  // namespace

TEST_CASE("CSR buffers of any type, unsorted and with repeats, read as their dense form") {
  const auto counts = sparse_counts(GENERATE(1U, 2U));
  check_sparse(untidy_csr<std::int32_t, std::int32_t, float>(counts).view(), counts);
  check_sparse(untidy_csr<std::int64_t, std::int64_t, double>(counts).view(), counts);
  check_sparse(untidy_csr<std::size_t, std::uint8_t, std::int16_t>(counts).view(), counts);
}

TEST_CASE("repeated entries add up in the precision of their type") {
  const std::array offsets{0, 2};
  const std::array indices{0, 0};
  const auto sum = [&](const auto& values) {
    return point_source(csr_view(offsets, indices, values, 1)).convert<double>({})(0, 0);
  };
  CHECK(sum(std::array{0.1F, 0.7F}) == 0.1F + 0.7F);
  CHECK(sum(std::array{0.1, 0.7}) == 0.1 + 0.7);
  CHECK(sum(std::array{true, true}) == 1);
  CHECK(sum(std::array<std::uint8_t, 2>{200, 200}) == 400);
}

TEST_CASE("Eigen's sparse matrices, maps and expressions read as their dense form") {
  using by_rows = Eigen::SparseMatrix<double, Eigen::RowMajor>;
  const auto counts = sparse_counts(2);
  by_rows rows(400, 12);
  rows.reserve(Eigen::VectorXi::Constant(400, 12));
  for (unsigned i = 0; i < 400; ++i)
    for (unsigned c = 0; c < 12; ++c)
      if (counts(i, c) != 0) rows.insert(i, c) = counts(i, c);
  REQUIRE_FALSE(rows.isCompressed());
  check_sparse(rows, counts);
  rows.makeCompressed();
  check_sparse(rows, counts);
  check_sparse(Eigen::Map<const by_rows>(400, 12, rows.nonZeros(), rows.outerIndexPtr(),
                                         rows.innerIndexPtr(), rows.valuePtr()),
               counts);
  check_sparse(Eigen::SparseMatrix<double>(rows), counts);
  check_sparse(Eigen::SparseMatrix<double>(rows.transpose()).transpose(), counts);
  check_sparse(rows.cast<float>(), counts);
  matrix<double> lower(300, 12);
  std::copy_n(counts.row(100).data(), lower.values().size(), lower.data());
  check_sparse(rows.bottomRows(300), lower);
}

TEST_CASE("preparing a sample of very wide sparse rows never makes them dense") {
  // As dense floats these would be 1.3 terabytes, and a pass over their zeros would take minutes.
  csr_buffers<int, int, float> csr;
  csr.columns = max_columns;
  for (std::size_t i = 0; i < 20'000; ++i) {
    csr.add(1000 * (i % 10'000), 1);
    csr.end_row();
  }
  const auto found = detail::find_distinct_points(csr.view(), 100, {});
  CHECK(found.origin.duplicates == 10'000);
  CHECK(found.points.rows() == 100);
  CHECK(found.points.columns() == 100);
}

TEST_CASE("a dense copy of sparse rows that would not fit is refused") {
  csr_buffers<int, int, float> csr;
  csr.columns = 100'000;
  for (std::size_t i = 0; i < csr.columns; ++i) {
    csr.add(i, 1 + static_cast<double>(i));
    csr.end_row();
  }
  CHECK_THROWS_WITH(point_source(csr.view()).block({}), says("dense array of 40 GB"));
  CHECK_THROWS_AS(detail::find_distinct_points(csr.view(), max_rows, {}), unsupported_input);
  const auto found = detail::find_distinct_points(csr.view(), max_rows, {}, true);
  CHECK(found.sparse.rows.size() == csr.columns);
}

TEST_CASE("malformed sparse buffers are refused with their cause") {
  const auto prepare = [](std::vector<int> offsets, std::vector<int> indices,
                          std::vector<float> values) {
    detail::find_distinct_points(csr_view(offsets, indices, values, 3), max_rows, {});
  };
  CHECK_THROWS_WITH(prepare({0, 1, 2}, {0}, {1, 2}), says("2 values but 1 column"));
  CHECK_THROWS_WITH(prepare({0, 2, 1}, {0, 1}, {1, 2}), says("row 1 of the sparse matrix runs"));
  CHECK_THROWS_WITH(prepare({0, 1, 3}, {0, 1}, {1, 2}), says("at most 2"));
  CHECK_THROWS_WITH(prepare({-1, 1, 2}, {0, 1}, {1, 2}), says("from entry -1"));
  CHECK_THROWS_WITH(prepare({0, 1, 2}, {0, 3}, {1, 2}), says("column 3 (counted from 0), but"));
  CHECK_THROWS_WITH(prepare({0, 1, 2}, {0, -1}, {1, 2}), says("column -1"));
  CHECK_THROWS_WITH(prepare({0, 1, 2}, {0, 2}, {1, std::nanf("")}), says("row 1, column 2"));
  CHECK_THROWS_WITH(prepare({0, 0, 2}, {1, 1}, {3e38F, 3e38F}), says("infinite"));
}
