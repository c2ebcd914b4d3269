#include <algorithm>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/pivoted_cholesky.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

matrix<double> random_matrix(std::size_t rows, std::size_t columns) {
  random_source random(rows * columns);
  matrix<double> values(rows, columns);
  for (double& x : values.values()) x = random.uniform(-1, 1);
  return values;
}

matrix<double> gram_of(const matrix<double>& rows) {
  return detail::row_products(rows.view(), rows.view(), {});
}

}  // namespace

TEST_CASE("Gram-Schmidt keeps right angles when a row mostly cancels, and zeroes an empty one") {
  matrix<double> rows = random_matrix(6, 21);
  for (std::size_t c = 0; c < rows.columns(); ++c) {
    rows(2, c) = rows(0, c) - rows(1, c) + 1e-10 * rows(2, c);
    rows(4, c) = 0;
  }
  detail::orthonormalize(rows);
  const matrix<double> gram = gram_of(rows);
  for (std::size_t i = 0; i < gram.rows(); ++i)
    for (std::size_t j = 0; j <= i; ++j)
      CHECK(std::abs(gram(i, j) - (i == j && i != 4 ? 1 : 0)) < 1e-14);
}

TEST_CASE("Gram-Schmidt reports the share of a row that lies outside the basis") {
  const std::vector<double> axis{1, 0};
  std::vector<double> row{4, 3};
  CHECK(detail::orthonormalize_row<double>({axis.data(), 1, 2}, row) == Approx(0.6));
  CHECK(row[0] == 0);
  CHECK(row[1] == Approx(1));
}

TEST_CASE("pivoted Cholesky gives a matrix back in as many rows as its rank") {
  constexpr std::size_t size = 19;
  constexpr std::size_t rank = 5;
  const matrix<double> gram = gram_of(random_matrix(size, rank));
  std::vector<double> diagonal(size);
  for (std::size_t i = 0; i < size; ++i) diagonal[i] = gram(i, i);
  detail::pivoted_cholesky cholesky(diagonal);
  for (std::size_t step = 0; step < rank; ++step)
    cholesky.add_row(cholesky.pivot(), gram.row(cholesky.pivot()));
  for (std::size_t i = 0; i < size; ++i) {
    CHECK(std::abs(cholesky.residuals()[i]) < 1e-13);
    for (std::size_t j = 0; j < size; ++j) {
      double sum = 0;
      for (const std::vector<double>& row : cholesky.rows()) sum += row[i] * row[j];
      REQUIRE(std::abs(sum - gram(i, j)) < 1e-13);
    }
  }
}

TEST_CASE("subspace iteration finds the eigenvectors that the full solver finds") {
  constexpr std::size_t rank = 6;
  const matrix<double> symmetric = gram_of(random_matrix(150, rank));
  const matrix<double> full = detail::eigen_rows(symmetric, true).second;
  const matrix<double> few = detail::leading_eigenvectors(symmetric, rank, {});
  REQUIRE(few.rows() == rank);
  const matrix<double> cosines = detail::row_products(few.view(), full.view(), {});
  for (std::size_t i = 0; i < rank; ++i) CHECK(std::abs(std::abs(cosines(i, i)) - 1) < 1e-10);
}
