#include <algorithm>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/pivoted_cholesky.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <numbers>
#include <numeric>
#include <string>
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

TEST_CASE("eigenvectors are orthonormal and satisfy their equation, on every instruction set") {
  const std::size_t order = GENERATE(1U, 2U, 3U, 8U, 9U, 41U, 90U);
  const std::string kind = GENERATE("full", "low rank", "repeated", "graded", "tiny", "zero");
  CAPTURE(order, kind);
  matrix<double> symmetric = gram_of(random_matrix(order, kind == "low rank" ? 2 : order));
  for (std::size_t i = 0; i < order; ++i) {
    for (std::size_t j = 0; j < order; ++j) {
      if (kind == "full" && i == j) symmetric(i, j) -= 5;
      if (kind == "repeated") symmetric(i, j) = i == j || i + j + 1 == order ? 1 : 0;
      if (kind == "graded") symmetric(i, j) *= std::pow(0.03, detail::real(i + j));
      if (kind == "tiny") symmetric(i, j) *= 1e-290;
      if (kind == "zero") symmetric(i, j) = 0;
    }
  }
  const detail::symmetric_eigen solved(symmetric.view(), {});
  const std::vector<double>& values = solved.values();
  REQUIRE(std::is_sorted(values.rbegin(), values.rend()));
  const matrix<double> vectors = solved.vectors(order, {});
  const matrix<double> images = detail::row_products(vectors.view(), symmetric.view(), {});
  const matrix<double> cosines = gram_of(vectors);
  double worst_angle = 0;
  double worst_image = 0;
  for (std::size_t i = 0; i < order; ++i) {
    for (std::size_t j = 0; j < order; ++j) {
      worst_angle = std::max(worst_angle, std::abs(cosines(i, j) - (i == j ? 1 : 0)));
      worst_image = std::max(worst_image, std::abs(images(i, j) - values[i] * vectors(i, j)));
    }
  }
  CHECK(worst_angle < 1e-13);
  CHECK(worst_image <= 1e-13 * std::max(values.front(), -values.back()));

  for (const auto instructions : {instruction_set::portable, instruction_set::avx2}) {
    const run_options run{.threads = 2, .instructions = instructions};
    const detail::symmetric_eigen again(symmetric.view(), run);
    CHECK(again.values() == values);
    const matrix<double> leading = again.vectors(order / 2, run);
    CHECK(std::ranges::equal(leading.values(), vectors.values().first(order / 2 * order)));
  }
}

TEST_CASE("a second difference has the eigenvalues 2 + 2 cos(pi j / (n + 1))") {
  constexpr std::size_t order = 50;
  matrix<double> difference(order, order);
  for (std::size_t i = 0; i < order; ++i) {
    difference(i, i) = 2;
    if (i > 0) difference(i, i - 1) = difference(i - 1, i) = -1;
  }
  const std::vector<double> values = detail::eigenvalues_of(difference);
  for (std::size_t j = 1; j <= order; ++j)
    CHECK(std::abs(values[j - 1] - 2 - 2 * std::cos(std::numbers::pi * detail::real(j) / 51)) <
          1e-14);
}

TEST_CASE("products centre, widen and transpose their factors, alike in every setting") {
  const auto [rows, columns] =
      GENERATE(table<std::size_t, std::size_t>({{1, 1}, {7, 19}, {203, 30}, {5000, 45}}));
  matrix<float> points(rows, columns);
  matrix<double> centered = random_matrix(rows, columns);
  const std::vector<double> means(columns, 0.25);
  for (std::size_t i = 0; i < rows * columns; ++i) {
    points.values()[i] = static_cast<float>(centered.values()[i]);
    centered.values()[i] = points.values()[i] - 0.25;
  }
  const bool by_column = rows > 1000 || GENERATE(false, true);
  const detail::factor side{point_block(points.view()), by_column, means};
  const matrix<double> plain = by_column ? detail::transposed(centered.view()) : centered;
  const matrix<double> found = detail::self_products(side, {.threads = 1});
  double worst = 0;
  for (std::size_t i = 0; i < plain.rows(); i += 3) {
    for (std::size_t j = 0; j < plain.rows(); ++j) {
      const double sum =
          std::inner_product(plain.row(i).begin(), plain.row(i).end(), plain.row(j).begin(), 0.0);
      worst = std::max(worst, std::abs(found(i, j) - sum));
    }
  }
  CHECK(worst < 1e-10);
  for (const auto instructions : {instruction_set::portable, instruction_set::avx2}) {
    const matrix<double> again = detail::products(side, detail::rows_of(plain.view()),
                                                  {.threads = 2, .instructions = instructions});
    CHECK(std::ranges::equal(again.values(), found.values()));
  }
}

TEST_CASE("a product with very many columns is shared out by them") {
  const matrix<double> few = random_matrix(20, 33);
  const matrix<double> many = random_matrix(6500, 33);
  const matrix<double> wide = detail::row_products(few.view(), many.view(), {.threads = 2});
  const matrix<double> tall = detail::row_products(many.view(), few.view(), {.threads = 1});
  CHECK(std::ranges::equal(wide.values(), detail::transposed(tall.view()).values()));
}
