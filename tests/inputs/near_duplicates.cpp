#include <graphdim/estimators/levina_bickel.hpp>

#include "oracle.hpp"

using namespace graphdim;

namespace {

/// The points, then `copies` versions of each of the first `count`, off by a few last bits.
template <class Scalar>
matrix<Scalar> with_blurred_copies(const matrix<double>& points, std::size_t count,
                                   std::size_t copies, double precision) {
  random_source random(1);
  matrix<Scalar> all(points.rows() + count * copies, points.columns());
  for (std::size_t i = 0; i < all.rows(); ++i) {
    const bool is_copy = i >= points.rows();
    for (std::size_t c = 0; c < all.columns(); ++c) {
      const double x = points(is_copy ? (i - points.rows()) % count : i, c);
      all(i, c) = static_cast<Scalar>(is_copy ? x * (1 + precision * random.uniform(-2, 2)) : x);
    }
  }
  return all;
}

}  // namespace

TEST_CASE("rows that differ in their last bits are merged") {
  const auto points = sample_gaussian(500, GENERATE(3U, 200U), 2);
  const double expected = levina_bickel(points).value;
  const auto check = [&](const auto& blurred) {
    const auto result = levina_bickel(blurred);
    CHECK(result.duplicates == blurred.rows() - 500);
    CHECK(result.value == Approx(expected).epsilon(1e-4));
    CHECK_THAT(result.notes.at(0).text, says("last bits"));
    CHECK(dataset(blurred).origin().first_copy->at(500) == 0);
  };
  check(with_blurred_copies<double>(points, 500, 1, 0x1p-52));
  check(with_blurred_copies<double>(points, 2, 100, 0x1p-52));
  check(with_blurred_copies<double>(points, 300, 3, 0x1p-23));
  check(with_blurred_copies<float>(points, 5, 100, 0x1p-23));
}

TEST_CASE("close neighbours in dense, shifted or clustered data stay apart") {
  CHECK(dataset(sample_cube(20'000, 1, 3)).origin().duplicates == 0);
  auto points = sample_cube(2000, 2, 3);
  SECTION("a large offset") {
    const double offset = GENERATE(1e2, 1e3, 1e4, 1e5, 1e6, 1e9, 1e12);
    for (double& x : points.values()) x += offset;
  }
  SECTION("tight clusters far apart") {
    const double size = GENERATE(1e-4, 1e-6, 1e-9);
    for (std::size_t i = 0; i < 2000; ++i)
      for (double& x : points.row(i)) x = size * x + std::sin(static_cast<double>(i % 40));
  }
  CHECK(dataset(points).origin().near_duplicates == 0);
}
