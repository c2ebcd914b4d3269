// The inputs that have broken other libraries, for every method in the list.

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <variant>

#include "every_method.hpp"

using namespace promises;

namespace {

row_list cubic_grid(int side) {
  row_list rows;
  for (double x = 0; x < side; ++x)
    for (double y = 0; y < side; ++y)
      for (double z = 0; z < side; ++z) rows.push_back({x, y, z});
  return rows;
}

row_list distances_between(const row_list& points) {
  row_list distances(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    for (const auto& other : points)
      distances[i].push_back(euclidean_distance<double>(points[i], other));
  return distances;
}

}  // namespace

TEST_CASE("rows that differ only in their last bits") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube();
  row_list copies = mapped(points, [](double x) { return std::nextafter(x, 9.0); });
  copies.insert(copies.end(), points.begin(), points.end());
  CHECK(result_of(method, copies).value == Approx(result_of(method, points).value).epsilon(1e-4));
}

TEST_CASE("single-precision copies that were saved as doubles") {
  FOR_EVERY_METHOD(method);
  const row_list points = mapped(bent_cube(60), [](double x) { return static_cast<float>(x); });
  random_source random(1);
  row_list copies;
  for (int copy = 0; copy < 50; ++copy) {
    const row_list nudged = mapped(points, [&](double x) {
      return random.chance(0.3) ? std::nextafter(static_cast<float>(x), 9.0F) : x;
    });
    copies.insert(copies.end(), nudged.begin(), nudged.end());
  }
  const auto result = result_of(method, copies);
  CHECK(result.rows_used == 60);
  CHECK(result.value == Approx(result_of(method, points).value).epsilon(1e-3));
}

TEST_CASE("a large common offset, and single precision") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube();
  const Approx plain = Approx(result_of(method, points).value).epsilon(1e-3);
  CHECK(result_of(method, mapped(points, [](double x) { return x + 1e8; })).value == plain);
  std::vector<std::vector<float>> narrow;
  for (const auto& row : mapped(points, [](double x) { return x * 1e30; }))
    narrow.emplace_back(row.begin(), row.end());
  CHECK(result_of(method, narrow).value == plain);
}

TEST_CASE("too few points, or numbers that are not finite") {
  FOR_EVERY_METHOD(method);
  row_list points = bent_cube();
  CHECK_FALSE(outcome_of(method, row_list()).result);
  CHECK_FALSE(outcome_of(method, row_list(1, points[0])).result);
  CHECK_THAT(outcome_of(method, row_list(200, points[0])).error, says("distinct"));
  for (const int size : {2, 3, 4, 5, 8, 9, 10, 12, 13, 21, 22, 31}) {
    CAPTURE(size);
    outcome_of(method, row_list(points.begin(), points.begin() + size));
  }
  points[41][5] = std::numeric_limits<double>::quiet_NaN();
  CHECK_THAT(outcome_of(method, points).error, says("row 41, column 5"));
  CHECK(outcome_of(method, points).kind == error_kind::data);
  CHECK(outcome_of(method, row_list(200, points[0])).kind == error_kind::data);
}

TEST_CASE("k at or above the number of points, and options at their extremes") {
  FOR_EVERY_METHOD(method);
  const dataset data(bent_cube(60));
  for (const auto& [name, value] : method.options({})) {
    if (std::holds_alternative<bool>(value) || std::holds_alternative<std::string>(value)) continue;
    CAPTURE(name);
    for (const char* word : {"0", "1", "2", "-1", "1e-300", "4000000000000000000"}) {
      CAPTURE(word);
      int steps = 0;  // a count of repetitions may be as large as the user has patience
      try {
        const auto outcome =
            outcome_of(method, data, {{name, word}},
                       {.on_progress = [&](const progress&) { return ++steps < 3000; }});
        // No data could make a negative option right.
        if (word[0] == '-') CHECK(outcome.kind == error_kind::option);
      } catch (const cancelled&) {
        CHECK(word[0] == '4');
      }
    }
    if (name == "k") CHECK_FALSE(outcome_of(method, data, {{name, "60"}}).result);
  }
  CHECK_THAT(outcome_of(method, data, {{"nonsense", "1"}}).error, says("no option 'nonsense'"));
}

TEST_CASE("one column, and far more columns than rows") {
  FOR_EVERY_METHOD(method);
  check_honest(outcome_of(method, sample_cube(400, 1)), 1, {{"capped"}});
  const auto repeated = [](std::size_t times) {
    row_list rows = bent_cube(120);
    for (auto& row : rows) {
      row.resize(7 * times);
      for (std::size_t c = 7; c < row.size(); ++c) row[c] = row[c - 7];
    }
    return rows;
  };
  // By default ph builds 400 trees of a small cloud, which would take longer than all the rest.
  const settings quick = method.name == "ph" ? settings{{"steps", 6}} : settings{};
  // Both are past any cap at the number of columns that could matter.
  CHECK(outcome_of(method, repeated(200), quick).get().value ==
        Approx(outcome_of(method, repeated(15), quick).get().value).epsilon(0.05));
}

TEST_CASE("ties, in any row order") {
  FOR_EVERY_METHOD(method);
  row_list grid = cubic_grid(7);
  const auto forward = outcome_of(method, grid);
  check_honest(forward, 3, {{"tied-distances"}, {" tie"}});
  std::ranges::reverse(grid);
  const auto backward = outcome_of(method, grid);
  REQUIRE(forward.result.has_value() == backward.result.has_value());
  if (forward.result) CHECK(forward.result->value == Approx(backward.result->value));

  row_list one_hot(130, std::vector<double>(131));
  for (std::size_t i = 0; i < one_hot.size(); ++i) one_hot[i][i] = 1;
  check_honest(outcome_of(method, one_hot), 129,
               {{"exceeds-columns"}, {" tie", "no neighbour inside", "do not shorten", "too few"}});
}

TEST_CASE("a dimension that is high for the sample size") {
  FOR_EVERY_METHOD(method);
  const excuses too_few{{"few-points", "beyond-calibration", "calibration-edge"}, {"too few"}};
  check_honest(outcome_of(method, sample_gaussian(120, 60)), 60, too_few);
  check_honest(outcome_of(method, sample_gaussian(50, 500)), 500, too_few);
}

TEST_CASE("a distance matrix is never taken for coordinates") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube(150);
  const row_list distances = distances_between(points);
  CHECK_THAT(outcome_of(method, distances).error, says("distance matrix"));
  const dataset given = from_distance_matrix(distances);
  if (!given.offers().covers(method.needs)) {
    CHECK_THAT(outcome_of(method, given).error, says("is not valid for"));
  } else {
    CHECK(result_of(method, given).value == Approx(result_of(method, points).value).epsilon(0.25));
  }
}

TEST_CASE("each kind of input is estimated, or refused with the methods that take it") {
  FOR_EVERY_METHOD(method);
  row_list points = rows_of(sample_cube(400, 3));
  points[0][0] = 0;
  points[1][0] = 1;  // on both edges of the period
  const neighbor_graph graph = knn_graph(points, 30);
  std::vector<std::span<const double>> table(300);
  for (std::size_t i = 0; i < 300; ++i) table[i] = graph.distances(i);

  for (const dataset& data :
       {with_periods(points, {1, 1, 1}), with_manhattan_distance(points),
        with_time_window(points, 2), from_neighbor_distances(table, {.sample = true})}) {
    INFO(data.description());
    if (data.offers().covers(method.needs)) {
      check_honest(outcome_of(method, data), 3,
                   {{"wide-neighborhoods", "capped", "exceeds-columns"}});
    } else {
      CHECK_THAT(outcome_of(method, data).error, says("is not valid for") && says("twonn"));
      CHECK(outcome_of(method, data).kind == error_kind::unsupported);
    }
  }
}
