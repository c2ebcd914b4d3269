#include <graphdim/graph/detail/sparse_space.hpp>
#include <graphdim/methods.hpp>

#include "support/catch.hpp"

// Sparse points give what their dense form gives.

namespace {

using namespace graphdim;

/// Each row has up to `most` non-zeros, which are whole numbers times `unit` if `ties`.
point_source random_sparse(std::size_t rows, std::size_t columns, std::size_t most, bool ties,
                           double unit = 1) {
  const auto read = [=](std::size_t row, sparse_row& out) {
    random_source random(7, row);
    out.resize(random.below(most + 1));
    for (auto& [column, value] : out) {
      column = static_cast<std::uint32_t>(random.below(1 + random.below(columns)));
      value = unit * (ties ? static_cast<double>(1 + random.below(2)) : random.normal());
    }
  };
  return point_source::from_sparse_rows(rows, columns, false, read);
}

bool are_same(const neighbor_graph& a, const neighbor_graph& b) {
  const std::size_t count = a.size() * a.k();
  return a.size() == b.size() && a.k() == b.k() &&
         std::equal(a.neighbor_data(), a.neighbor_data() + count, b.neighbor_data()) &&
         std::equal(a.distance_data(), a.distance_data() + count, b.distance_data());
}

bool are_same(const spanning_tree& a, const spanning_tree& b) {
  return std::ranges::equal(a.edges(), b.edges(), [](const edge& x, const edge& y) {
    return x.from == y.from && x.to == y.to && x.length == y.length;
  });
}

}  // namespace

TEST_CASE("the sparse search gives the dense graphs, bit for bit") {
  const bool ties = GENERATE(false, true);
  const double unit = GENERATE(1.0, 1e-200, 1e200);
  const std::size_t most = GENERATE(2U, 20U);
  CAPTURE(ties, unit, most);
  const point_source points = random_sparse(300, 90, most, ties, unit);
  const point_source queries = random_sparse(40, 90, 5, ties, unit);
  const run_options run{.threads = 2};
  const detail::sparse_space space = detail::sparse_space_of(points, run);
  for (const std::size_t k : {1U, 7U, 299U})
    CHECK(are_same(space.neighbors(k, run), knn_graph(points, k)));
  CHECK(are_same(space.tree(nullptr, run), minimum_spanning_tree(points)));
  const std::vector<point_index> rows = detail::first_indices(340);
  CHECK(are_same(detail::sparse_space_of(points, run, &queries)
                     .query(std::span(rows).last(40), std::span(rows).first(300), 5, run),
                 knn_query(points, queries, 5)));
}

TEST_CASE("a large sparse matrix stays sparse, with the answers of its dense form") {
  const point_source points = random_sparse(1800, 30'000, 80, false);
  const dataset data(points);
  REQUIRE_FALSE(data.given_columns());
  const point_block copy = points.block({});
  const dataset dense(copy.as<double>());
  CHECK(data.origin().duplicates == dense.origin().duplicates);
  REQUIRE(data.origin().row_of_point == dense.origin().row_of_point);
  const dataset few = data.sample(30);
  const dataset few_dense = dense.sample(30);
  for (const char* name : {"twonn", "tle", "pca"})
    CHECK(find_method(name).estimate(few, {}, {}).value ==
          Approx(find_method(name).estimate(few_dense, {}, {}).value));

  const point_source scaled = in_equal_units(points);
  REQUIRE(scaled.is_sparse());
  const auto apart = [](const point_source& source) {
    matrix<double> two(2, source.columns());
    for (std::size_t i = 0; i < 2; ++i) source.read(i, two.row(i));
    return euclidean_distance<double>(two.row(0), two.row(1));
  };
  CHECK(apart(scaled) == Approx(apart(standardized(copy.as<double>()))));
}

TEST_CASE("methods and graphs run on sparse rows whose dense form would not fit") {
  // A circle in two columns, and a faint column of its own for each of a row's 200 other entries.
  constexpr std::size_t rows = 3000;
  constexpr std::uint32_t own = 200;
  const point_source points = point_source::from_sparse_rows(
      rows, 2 + rows * own, false, [](std::size_t row, sparse_row& out) {
        const double angle = random_source(1, row).uniform(0, 6);
        out = {{0, std::cos(angle)}, {1, std::sin(angle)}};
        for (std::uint32_t c = 0; c < own; ++c)
          out.push_back({static_cast<std::uint32_t>(2 + row * own + c), 1e-9});
      });
  CHECK(mle(points).dimension == 1);
  CHECK(mle(with_cosine_distance(points)).dimension == 1);
  CHECK(minimum_spanning_tree(points).edges().size() == rows - 1);
  CHECK(knn_query(points, points, 2).distances(5)[1] == knn_graph(points, 1).distances(5)[0]);
  CHECK_THROWS_WITH(pca(points), says("as a dense array of 14.4 GB"));
  CHECK_THROWS_AS(with_manhattan_distance(points), unsupported_input);
}
