#include <Eigen/Core>
#include <array>
#include <deque>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <graphdim/points/distance.hpp>
#include <limits>
#include <ranges>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

constexpr std::size_t sample_rows = 150;

struct xyz {
  float x, y, z;
};

struct flann_style {
  const matrix<double>* points;

  std::size_t kdtree_get_point_count() const { return points->rows(); }
  double kdtree_get_pt(std::size_t row, std::size_t column) const { return (*points)(row, column); }
};

/// Small whole numbers, which every coordinate type holds exactly: full of ties and duplicates.
matrix<double> small_integers(std::uint64_t seed) {
  random_source random(seed);
  matrix<double> points(sample_rows, 3);
  for (double& x : points.values()) x = static_cast<double>(random.below(7));
  return points;
}

template <class Row, class Rows = std::vector<Row>>
Rows as_rows(const matrix<double>& points, Row row = {}) {
  Rows rows;
  for (std::size_t i = 0; i < points.rows(); ++i) {
    std::size_t c = 0;
    for (auto& x : row) x = static_cast<std::remove_reference_t<decltype(x)>>(points(i, c++));
    rows.push_back(row);
  }
  return rows;
}

/// The neighbours equal those of a sort of all pairs, and the tree that of the plain matrix.
void check_adaptor(const point_source& source, const matrix<double>& points) {
  for (const auto instructions :
       {instruction_set::portable, instruction_set::avx2, instruction_set::best}) {
    for (const int threads : {1, 2}) {
      const run_options run{.threads = threads, .instructions = instructions};
      const neighbor_graph graph = knn_graph(source, 4, run);
      REQUIRE(graph.size() == points.rows());
      for (point_index i = 0; i < points.rows(); ++i) {
        std::vector<std::pair<double, point_index>> others;
        for (point_index j = 0; j < points.rows(); ++j)
          if (j != i) others.emplace_back(euclidean_distance(points.row(i), points.row(j)), j);
        std::ranges::sort(others);
        others.resize(4);
        REQUIRE(std::ranges::equal(graph.distances(i), others | std::views::keys));
        REQUIRE(std::ranges::equal(graph.neighbors(i), others | std::views::values));
      }
      REQUIRE(minimum_spanning_tree(source, run).edges() == minimum_spanning_tree(points).edges());
    }
  }
}

}  // namespace

template <>
struct graphdim::point_traits<std::vector<xyz>> {
  static std::size_t rows(const std::vector<xyz>& points) { return points.size(); }
  static std::size_t columns(const std::vector<xyz>& /*points*/) { return 3; }
  static float coordinate(const std::vector<xyz>& points, std::size_t row, std::size_t column) {
    const auto [x, y, z] = points[row];
    return std::array{x, y, z}[column];
  }
};

TEST_CASE("ranges of ranges of any arithmetic type give the same graphs") {
  const auto points = small_integers(1);
  check_adaptor(as_rows(points, std::vector<double>(3)), points);
  check_adaptor(as_rows<std::array<float, 3>>(points), points);
  check_adaptor(as_rows<std::array<unsigned char, 3>>(points), points);
  check_adaptor(as_rows<std::array<long double, 3>>(points), points);
  check_adaptor(as_rows<std::array<long, 3>, std::deque<std::array<long, 3>>>(points), points);
  check_adaptor(as_rows(points, Eigen::Vector3d(0, 0, 0)), points);
  check_adaptor(as_rows(points, Eigen::RowVectorXf(Eigen::RowVectorXf::Zero(3))), points);
}

TEST_CASE("Eigen matrices, maps and expressions give the same graphs") {
  using row_major = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto points = small_integers(2);
  const Eigen::Map<const row_major> map(points.data(), sample_rows, 3);
  const Eigen::MatrixXd by_column = map;
  row_major padded = row_major::Constant(sample_rows, 5, 9);
  padded.middleCols(1, 3) = map;
  const Eigen::MatrixXd flipped = map.transpose();
  check_adaptor(map, points);
  check_adaptor(by_column, points);
  check_adaptor(padded.middleCols(1, 3), points);
  check_adaptor(flipped.transpose(), points);
  check_adaptor(by_column.cast<int>(), points);
  check_adaptor(by_column.array() + 100, points);
  check_adaptor(by_column * Eigen::Matrix3d::Identity(), points);
}

TEST_CASE("buffers, nanoflann adaptors and a user's traits give the same graphs") {
  const auto points = small_integers(3);
  check_adaptor(matrix_view(points.data(), sample_rows, 3), points);
  check_adaptor(strided_view(points.data() + 2, sample_rows, 3, {.row = 3, .column = -1}), points);
  const flann_style adaptor{&points};
  check_adaptor(nanoflann_view(adaptor, 3), points);
  std::vector<xyz> structs;
  for (const auto& [x, y, z] : as_rows<std::array<float, 3>>(points)) structs.push_back({x, y, z});
  check_adaptor(structs, points);
}

TEST_CASE("dense float and double are not copied") {
  const auto points = small_integers(4);
  CHECK(point_source(points).block({}).as<double>().data() == points.data());
  const Eigen::Matrix<float, 5, 2, Eigen::RowMajor> small = Eigen::Matrix<float, 5, 2>::Ones();
  CHECK(point_source(small).block({}).as<float>().data() == small.data());
}

TEST_CASE("integers that float would round are kept exact") {
  const std::vector<std::array<int, 1>> points{{1 << 30}, {(1 << 30) + 1}, {(1 << 30) + 3}};
  CHECK(knn_graph(points, 1).distances(2)[0] == 2);
}

TEST_CASE("unusable points are refused with their cause") {
  using rows = std::vector<std::vector<double>>;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  CHECK_THROWS_WITH(knn_graph(rows{{1, 2}, {3}, {4, 5}}, 1), says("row 1 has 1 coordinates"));
  CHECK_THROWS_WITH(knn_graph(rows{{1, 2}, {3, std::nan("")}}, 1), says("row 1, column 1"));
  CHECK_THROWS_WITH(knn_graph(rows{{infinity}, {3}}, 1), says("infinite"));
  CHECK_THROWS_WITH(knn_graph(rows{{}, {}}, 1), says("no columns"));
  CHECK_THROWS_WITH(knn_graph(matrix_view<float>(nullptr, max_rows + 1, 2), 1), says("limit"));
  CHECK_THROWS_WITH(knn_graph(matrix_view<float>(nullptr, 2, max_columns + 1), 1), says("limit"));
}
