#include <algorithm>
#include <graphdim/methods.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

matrix<double> first_columns(const matrix<double>& points, std::size_t count) {
  matrix<double> part(points.rows(), count);
  for (std::size_t i = 0; i < part.rows(); ++i)
    std::copy_n(points.row(i).data(), count, &part(i, 0));
  return part;
}

/// By the definition, from lists of all the other rows. `from` must have no ties.
double imbalance_by_lists(const neighbor_graph& from, const neighbor_graph& to, std::size_t k) {
  double sum = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (const point_index j : from.neighbors(i).first(k)) {
      const auto r = to.distances(i);
      const auto tied = std::ranges::equal_range(
          r, r.begin()[std::ranges::find(to.neighbors(i), j) - to.neighbors(i).begin()]);
      sum += static_cast<double>(tied.begin() - r.begin()) + detail::real(tied.size() + 1) / 2;
    }
  }
  return 2 * sum / detail::real(from.size() * from.size() * k);
}

neighbor_graph all_lists(const matrix<double>& points) {
  return knn_graph(points, points.rows() - 1);
}

}  // namespace

TEST_CASE("the overlap and the imbalance are DADApy's") {
  // From DADApy 0.3.4, by benchmarks/compare/run.py.
  const matrix<double> a = sample_gaussian(500, 6, 1);
  const comparison found = compare(a, first_columns(a, 3));
  CHECK(found.overlap == Approx(0.2585333333333333).epsilon(1e-12));
  CHECK(found.imbalance[0] == Approx(0.063688).epsilon(1e-12));
  CHECK(found.imbalance[1] == Approx(0.408816).epsilon(1e-12));
}

TEST_CASE("ranks are exact among ties, copies, far clusters and extreme units") {
  const std::uint64_t seed = GENERATE(range(0U, 12U));
  const std::size_t columns = seed % 2 == 0 ? 2 : 40;
  const matrix<double> a = sample_cube(200 + 37 * seed, columns, seed);
  matrix<double> b = a;
  for (std::size_t i = 0; i < b.rows(); ++i) {
    for (double& x : b.row(i)) {
      if (seed / 2 == 1) x = std::floor(3 * x);
      if (seed / 2 == 2) x = x * x + 1e5 * detail::real(i % 3);
      if (seed / 2 == 3) x = std::sqrt(x) * 1e200;
      if (seed / 2 == 4) x = i == 0 ? 1e17 : x * x;
      if (seed / 2 == 5) x = 7;
    }
  }
  CAPTURE(seed);
  const run_options run{.threads = 2, .instructions = static_cast<instruction_set>(seed % 3)};
  CHECK(compare(a, b, {.imbalance_k = 3}, run).imbalance[0] ==
        Approx(imbalance_by_lists(all_lists(a), all_lists(b), 3)).epsilon(1e-12));
}

TEST_CASE("each row's overlap is the share of its neighbours in both lists") {
  const matrix<double> a = sample_cube(300, 4, 3);
  const matrix<double> b = first_columns(a, 2);
  const comparison found = compare(a, b, {.k = 7});
  const neighbor_graph in_a = knn_graph(a, 7);
  const neighbor_graph in_b = knn_graph(b, 7);
  for (std::size_t i = 0; i < 300; ++i) {
    double common = 0;
    for (const point_index j : in_a.neighbors(i))
      common += static_cast<double>(std::ranges::count(in_b.neighbors(i), j));
    REQUIRE(found.row_overlaps[i] == common / 7);
  }
}

TEST_CASE("the order of the rows decides no tie") {
  // Rows sorted by class: ties broken by row would make the constant view look informative.
  matrix<double> sorted = sample_cube(2000, 1, 4);
  std::ranges::sort(sorted.values());
  const comparison blank = compare(matrix<double>(2000, 3), sorted);
  CHECK(blank.overlap == Approx(15.0 / 1999).margin(0.003));
  CHECK(blank.imbalance[0] == Approx(1).margin(0.05));
  CHECK(blank.imbalance[1] == Approx(1));

  matrix<double> lattice = sample_cube(2000, GENERATE(2U, 10U), 5);
  for (double& x : lattice.values()) x = std::floor(2 * x);
  CHECK(compare(lattice, lattice).overlap == 1);
  CHECK(compare(lattice, sorted).imbalance[0] == Approx(1).margin(0.05));
}

TEST_CASE("a view may be under any distance") {
  const matrix<double> a = sample_cube(150, 20, 6);
  const matrix<double> b = first_columns(a, 9);
  const dataset given = from_distance_function(150,
                                               [&](std::size_t i, std::size_t j) {
                                                 double sum = 0;
                                                 for (std::size_t c = 0; c < 9; ++c)
                                                   sum += std::abs(b(i, c) - b(j, c));
                                                 return sum;
                                               },
                                               {});
  const comparison found = compare(a, with_manhattan_distance(b));
  CHECK(found.overlap == compare(a, given).overlap);
  CHECK(found.imbalance == compare(a, given).imbalance);
  CHECK(found.imbalance != compare(a, b).imbalance);
}

TEST_CASE("a stack gives what each pair does, and a sample nearly what all rows do") {
  const matrix<double> a = sample_cube(1500, 5, 7);
  const std::vector views{a, first_columns(a, 3), first_columns(a, 1)};
  const comparison_matrix all = compare_stack(views, {}, {.threads = 3});
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const comparison pair = compare(views[i], views[j], {}, {.threads = 1});
    CHECK(all.overlap(i, j) == pair.overlap);
    CHECK(std::array{all.imbalance(i, j), all.imbalance(j, i)} == pair.imbalance);
    CHECK(all.overlap(i, i) == 1);
    CHECK(all.imbalance(i, i) == Approx(2.0 / 1500));
  }
  const comparison sampled = compare(views[2], a, {.max_rows = 500});
  CHECK(sampled.rows_used == 500);
  CHECK(sampled.imbalance[0] == Approx(all.imbalance(2, 0)).margin(3 * 0.6 / std::sqrt(500)));
}

TEST_CASE("compare names what it cannot use") {
  const matrix<double> a = sample_cube(50, 2);
  matrix<double> broken = a;
  broken(3, 1) = NAN;
  CHECK_THROWS_WITH(compare(a, sample_cube(49, 2)), says("the same rows"));
  CHECK_THROWS_WITH(compare(a, broken), says("view 1 (counted from 0): row 3"));
  CHECK_THROWS_WITH(compare(a, a, {.k = 50}), says("only 49"));
  CHECK_THROWS_AS(compare(a, a, {.k = 0}), option_error);
  CHECK_THROWS_AS(compare(a, with_time_window(a, 3)), unsupported_input);
  CHECK_THROWS_WITH(compare(a, dataset(a).sample(30)), says("every row"));
  CHECK(compare(a, a, {.k = 49}).overlap == 1);
}
