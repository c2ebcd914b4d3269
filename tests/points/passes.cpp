#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/points/row_passes.hpp>
#include <set>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("a change to any one byte changes the hash") {
  std::vector<std::byte> bytes(GENERATE(5U, 64U, 256U, 533U));
  std::set<std::uint64_t> hashes{detail::hash_bytes(bytes, 0)};
  for (std::byte& byte : bytes) {
    byte = std::byte{0x80};
    hashes.insert(detail::hash_bytes(bytes, 0));
    byte = {};
  }
  CHECK(hashes.size() == bytes.size() + 1);
}

TEST_CASE("a centroid and the squares from it equal plain sums, alike in every setting") {
  const matrix<double> points = sample_cube(9, GENERATE(3U, 21U, 16'500U), 1);
  const std::vector<point_index> rows{8, 0, 3, 4, 1, 7};
  const run_options run{.threads = 2};
  const std::vector<double> center = detail::centroid_of(points.view(), rows, run);
  const std::vector<double> squares = detail::squares_from(center, points.view(), rows, run);
  std::vector<double> sums(points.columns());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    double square = 0;
    for (std::size_t c = 0; c < sums.size(); ++c) {
      sums[c] += points(rows[i], c);
      square += std::pow(points(rows[i], c) - center[c], 2);
    }
    CHECK(squares[i] == Approx(square).epsilon(1e-12));
  }
  for (double& sum : sums) sum /= detail::real(rows.size());
  CHECK((center == sums));

  const run_options plain{.threads = 1, .instructions = instruction_set::portable};
  CHECK((detail::centroid_of(points.view(), rows, plain) == center));
  CHECK(detail::squares_from(center, points.view(), rows, plain) == squares);
}
