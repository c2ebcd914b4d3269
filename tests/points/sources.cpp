#include <Eigen/Core>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <memory>
#include <string>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

template <class Value>
constexpr bool converts =
    std::is_constructible_v<point_source, Value> || std::is_constructible_v<data_source, Value>;

static_assert(std::is_convertible_v<std::vector<std::vector<float>>, data_source>);
static_assert(std::is_convertible_v<point_source, data_source>);
static_assert(!std::is_convertible_v<dataset, point_source>);
static_assert(!converts<int> && !converts<const char*> && !converts<std::string>);
static_assert(!converts<std::vector<double>> && !converts<std::vector<std::string>>);
static_assert(!converts<run_options>);

matrix<double> gaussian_rows(std::size_t rows, std::size_t columns) {
  random_source random(7);
  matrix<double> points(rows, columns);
  for (double& x : points.values()) x = random.normal();
  return points;
}

}  // namespace

TEST_CASE("every 16-bit float has the value that Eigen gives it") {
  const auto same = [](float a, float b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
  };
  std::size_t wrong = 0;
  for (unsigned pattern = 0; pattern <= 0xffff; ++pattern) {
    const auto bits = static_cast<std::uint16_t>(pattern);
    if (!same(float16{bits}, Eigen::numext::bit_cast<Eigen::half>(bits))) ++wrong;
    if (!same(bfloat16{bits}, Eigen::numext::bit_cast<Eigen::bfloat16>(bits))) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("16-bit floats are read as floats") {
  const auto check = [](const point_source& source) {
    const point_block block = source.block({});
    CHECK(block.is_float());
    CHECK(block(0, 0) == 1);
    CHECK(block(1, 0) == -2.5);
  };
  const std::vector<float16> halves{{0x3c00}, {0xc100}};
  const std::vector<bfloat16> brains{{0x3f80}, {0xc020}};
  check(matrix_view(halves.data(), 2, 1));
  check(strided_view(brains.data(), 2, 1, {.row = 1}));
  check(Eigen::Vector2f(1, -2.5).cast<Eigen::half>());
  check(Eigen::Vector2f(1, -2.5).cast<Eigen::bfloat16>());
  const float16 infinity{0x7c00};
  CHECK_THROWS_WITH(point_source(matrix_view(&infinity, 1, 1)).block({}), says("infinite"));
}

TEST_CASE("a source keeps a view, and what it is given to own") {
  auto buffer = std::make_shared<std::vector<float>>(std::vector<float>{1, 2, 3, 4});
  const std::weak_ptr<void> watch = buffer;
  const point_source of_temporary = strided_view(buffer->data(), 2, 2, {.row = 1, .column = 2});
  CHECK(of_temporary.block({})(0, 1) == 3);

  point_block block = point_source::owning(matrix_view(buffer->data(), 2, 2), buffer).block({});
  CHECK(block.as<float>().data() == buffer->data());
  buffer.reset();
  CHECK_FALSE(watch.expired());
  CHECK(block(1, 1) == 4);
  block = {};
  CHECK(watch.expired());

  const auto moved_in = point_source::owning(std::vector<std::vector<int>>{{1, 2}, {3, 4}});
  CHECK(moved_in.block({})(1, 0) == 3);
}

TEST_CASE("a source can compute its rows") {
  const auto tenths = [](std::size_t row, std::span<double> out) {
    out[0] = 0.1 * static_cast<double>(row);
  };
  CHECK(point_source::from_rows(3, 1, false, tenths).block({})(2, 0) == 0.2);
  double x = 0;
  point_source::from_rows(3, 1, true, tenths).read(2, {&x, 1});
  CHECK(x == 0.2F);
  CHECK_THROWS_WITH(point_source::from_rows(3, 0, true, tenths), says("no columns"));
}

TEST_CASE("floats that were saved as doubles merge as floats do") {
  const auto originals = gaussian_rows(60, 40);
  random_source random(1);
  matrix<float> floats(3000, 40);
  for (std::size_t i = 0; i < floats.rows(); ++i) {
    for (std::size_t c = 0; c < floats.columns(); ++c) {
      const auto x = static_cast<float>(originals(i % 60, c));
      floats(i, c) = random.chance(0.3) ? std::nextafter(x, 9.0F) : x;
    }
  }
  const auto narrow = detail::find_distinct_points(floats, max_rows, {});
  const auto wide =
      detail::find_distinct_points(point_source(floats).convert<double>({}), max_rows, {});
  CHECK(wide.points.rows() == 60);
  CHECK(*wide.origin.first_copy == *narrow.origin.first_copy);
}

TEST_CASE("a distance matrix, whole or one triangle, is not taken for points") {
  using enum distance_matrix_form;
  const std::size_t size = GENERATE(6U, 100U);
  const distance_matrix_form form = GENERATE(symmetric, lower_triangle, upper_triangle);
  const auto points = gaussian_rows(size, size);
  matrix<double> distances(size, size);
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < size; ++j)
      if (form == symmetric || (form == lower_triangle) == (j < i))
        distances(i, j) = euclidean_distance(points.row(i), points.row(j));
  CHECK(find_distance_matrix_form(distances) == form);
  CHECK_THROWS_WITH(detail::find_distinct_points(distances, max_rows, {}),
                    says("from_distance_matrix"));
  CHECK(find_distance_matrix_form(points) == none);
}

TEST_CASE("square tables that are not distances are taken for points") {
  auto points = gaussian_rows(50, 50);
  SECTION("positive with a zero diagonal, but not symmetric") {
    for (double& x : points.values()) x = std::abs(x);
    for (std::size_t i = 0; i < 50; ++i) points(i, i) = 0;
  }
  SECTION("triangular, with negative numbers") {
    for (std::size_t i = 0; i < 50; ++i)
      for (std::size_t j = i; j < 50; ++j) points(i, j) = 0;
  }
  SECTION("triangular, but mostly zeros") {
    points = matrix<double>(50, 50);
    for (std::size_t i = 1; i < 50; ++i) points(i, i - 1) = 1;
  }
  CHECK(find_distance_matrix_form(points) == distance_matrix_form::none);
}
