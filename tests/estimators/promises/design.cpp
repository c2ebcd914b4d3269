// What the design promises of every result, for every method in the list.

#include <algorithm>
#include <cmath>
#include <future>
#include <stdexcept>

#include "every_method.hpp"

using namespace promises;

namespace {

row_list rotated(row_list rows) {
  for (auto& row : rows) {
    for (std::size_t c = 0; c + 1 < row.size(); ++c) {
      const double x = row[c];
      row[c] = 0.6 * x - 0.8 * row[c + 1];
      row[c + 1] = 0.8 * x + 0.6 * row[c + 1];
    }
  }
  return rows;
}

void check_identical(const dimension_estimate& a, const dimension_estimate& b) {
  CHECK(a.value == b.value);
  CHECK(a.scale == b.scale);
  REQUIRE(a.interval.has_value() == b.interval.has_value());
  if (a.interval) CHECK(a.interval->high == b.interval->high);
}

}  // namespace

TEST_CASE("the check of honesty fails on a wrong answer with no note of its cause") {
  const auto answer = [](double value, const char* code) {
    return estimate_outcome{"",
                            dimension_estimate{.value = value, .notes = {{code, "A sentence."}}}};
  };
  const excuses allowed{{"few-points"}, {"distances tie"}};
  CHECK(is_honest(answer(3.4, "duplicates-merged"), 3, allowed));
  CHECK(is_honest(answer(2, "few-points"), 3, allowed));
  CHECK(is_honest({"", {}, "too many distances tie"}, 3, allowed));
  CHECK_FALSE(is_honest(answer(2.5, "duplicates-merged"), 3, allowed));
  CHECK_FALSE(is_honest(answer(3.5, "duplicates-merged"), 3, allowed));
  CHECK_FALSE(is_honest(answer(5, "few-points"), 3, allowed));
  CHECK_FALSE(is_honest({"", {}, "needs at least 30 points"}, 3, allowed));
}

TEST_CASE("a plain cloud of enough points is read right, with no note") {
  FOR_EVERY_METHOD(method);
  const auto result = result_of(method, bent_cube(1000));
  CAPTURE(result.value);
  CHECK(is_about(result, 3));
  CHECK(result.notes.empty());
}

TEST_CASE("a result says what it used") {
  FOR_EVERY_METHOD(method);
  const auto result = result_of(method, bent_cube());
  check_honest({"", result}, 3, {{"wide-neighborhoods"}});
  CHECK(result.points == 260);
  CHECK(result.columns == 7);
  CHECK(result.rows_used == 260);
  CHECK(result.duplicates == 0);
}

TEST_CASE("repeatable: at any thread count, on any search path and instruction set") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube(600);
  const auto first = result_of(method, points, {.threads = 1, .seed = 4});
  check_identical(first, result_of(method, points, {.threads = 3, .seed = 4}));
  check_identical(first, result_of(method, points,
                                   {.seed = 4,
                                    .search = search_path::general,
                                    .instructions = instruction_set::portable}));
}

TEST_CASE("repeatable: on a prepared data set that several threads share") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube();
  const dataset shared(points);
  auto other = std::async(std::launch::async, [&] { return method.estimate(shared, {}, {}); });
  const auto own = result_of(method, shared);
  check_identical(own, other.get());
  check_identical(own, result_of(method, points));
}

TEST_CASE("geometric: shifted, rotated, scaled, reordered and with constant columns") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube();
  const auto plain = result_of(method, points);
  for (const double factor : {37.0, 1e-200, 1e200}) {
    CAPTURE(factor);
    row_list moved = mapped(rotated(points), [&](double x) { return (x - 3) * factor; });
    std::ranges::reverse(moved);
    for (auto& row : moved) row.insert(row.begin() + 2, {0, 1e9});
    const auto result = result_of(method, moved);
    CHECK(result.value == Approx(plain.value).epsilon(1e-4));
    CHECK(result.scale.value_or(0) / factor == Approx(plain.scale.value_or(0)).epsilon(1e-4));
  }
}

TEST_CASE("duplicates are merged and counted, however many") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube();
  row_list repeated = points;
  repeated.insert(repeated.end(), points.begin(), points.begin() + 50);
  repeated.insert(repeated.begin(), 500, points[7]);
  const auto result = result_of(method, repeated);
  CHECK(result.value == Approx(result_of(method, points).value));
  CHECK(result.duplicates == 550);
  CHECK(std::ranges::count(result.notes, "duplicates-merged", &note::code) == 1);
}

TEST_CASE("a callback can cancel or throw at any of its calls") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube();
  int calls = 0;
  method.estimate(points, {}, {.threads = 1, .on_progress = [&](const progress& now) {
                                 ++calls;
                                 return now.fraction >= 0 && now.fraction <= 1;
                               }});
  for (const int last : {1, (calls + 1) / 2, calls}) {
    int left = last;
    const auto stop = [&](const progress&) { return --left > 0; };
    CHECK_THROWS_AS(method.estimate(points, {}, {.threads = 1, .on_progress = stop}), cancelled);
  }
  const auto thrower = [](const progress& now) -> bool {
    if (now.stage != "reading") throw std::domain_error("from the callback");
    return true;
  };
  CHECK_THROWS_AS(method.estimate(points, {}, {.on_progress = thrower}), std::domain_error);
}
