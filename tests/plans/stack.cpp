#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <stdexcept>
#include <thread>
#include <vector>

#include "plans/clouds.hpp"

namespace plan_tests {
namespace {

/// One is far larger than the others together, and so runs alone.
std::vector<matrix<double>> unequal_clouds() {
  std::vector<matrix<double>> clouds;
  clouds.reserve(9);
  for (std::size_t i = 0; i < 9; ++i)
    clouds.push_back(sample_cube(i == 4 ? 9000 : 60 + 7 * i, 1 + i % 4, i));
  return clouds;
}

std::vector<named_cloud> with_names(const std::vector<matrix<double>>& clouds) {
  std::vector<named_cloud> named;
  named.reserve(clouds.size());
  for (const auto& cloud : clouds) named.push_back({std::to_string(named.size()), cloud});
  return named;
}

TEST_CASE("each cloud of a stack gives what it gives alone, at any thread count") {
  const auto clouds = unequal_clouds();
  const run_options run{.threads = GENERATE(1, 3, 20), .seed = 5};
  const auto simple = estimate_stack(clouds, {"mle", {{"k", 12}}}, run);
  const auto planned = estimate_stack(with_names(clouds), make_plan({"twonn", "srh"}), run);
  REQUIRE(simple.size() == clouds.size());
  for (std::size_t i = 0; i < clouds.size(); ++i) {
    CHECK(simple[i].name == std::to_string(i));
    CHECK(simple[i].get().value == mle(clouds[i], {.k = 12}, {.seed = 5}).value);
    CHECK(planned[i][0].get().value == twonn(clouds[i], {}, {.seed = 5}).value);
    CHECK(planned[i][1].get().value == sricharan(clouds[i], {}, {.seed = 5}).value);
  }
}

TEST_CASE("one bad cloud loses no other") {
  using rows = std::vector<std::vector<double>>;
  rows good;
  for (int i = 0; i < 40; ++i) good.push_back({std::sin(i * i), std::cos(3.0 * i)});
  std::map<std::string, rows> clouds{
      {"empty", {}}, {"good", good}, {"nan", good}, {"ragged", good}};
  clouds["nan"][3][0] = NAN;
  clouds["ragged"][5].pop_back();
  for (const estimate_outcome& each : estimate_stack(clouds, {"twonn"}, {.threads = 2})) {
    CAPTURE(each.name, each.error);
    CHECK(each.kind == (each.name == "good" ? error_kind::none : error_kind::data));
  }
  CHECK(estimate_stack(std::vector<rows>()).empty());
  CHECK_THROWS_AS(estimate_stack(clouds, {"twonn", {{"k", 1}}}), option_error);
}

TEST_CASE("a stack may hold datasets, or be an axis of an array") {
  const matrix<double> flat = sample_cube(40, std::size_t{35} * 30, 1);
  const std::size_t axis = GENERATE(0U, 1U, 2U);
  const auto clouds = clouds_along(flat.data(), {40, 35, 30}, axis);
  CHECK(clouds.size() == 40 - 5 * axis);
  const double expected = axis == 0   ? flat(7, 2 * 30 + 3)
                          : axis == 1 ? flat(2, 7 * 30 + 3)
                                      : flat(2, 3 * 30 + 7);
  CHECK(clouds[7](2, 3) == expected);
  const std::vector prepared{dataset(clouds[6]), dataset(clouds[7])};
  CHECK(estimate_stack(prepared, {"twonn"})[1].get().value ==
        estimate_stack(clouds, {"twonn"})[7].get().value);
}

TEST_CASE("a stack reports rising progress on the calling thread") {
  std::vector<double> fractions;
  bool is_here = true;
  const auto watch = [&, caller = std::this_thread::get_id()](const progress& now) {
    is_here = is_here && std::this_thread::get_id() == caller && now.stage == "clouds";
    fractions.push_back(now.fraction);
    return true;
  };
  estimate_stack(unequal_clouds(), {"mle"}, {.threads = GENERATE(1, 3), .on_progress = watch});
  CHECK(is_here);
  CHECK(std::ranges::is_sorted(fractions));
  CHECK(fractions.front() == 0);
  CHECK(fractions.back() == 1);
}

TEST_CASE("cancelling stops clouds that are under way, and starts no other") {
  // The first two clouds wait in their first read until the callback has seen them there.
  std::atomic<int> started = 0;
  std::atomic<bool> is_cancelled = false;
  const matrix<double> points = sample_cube(500, 3, 0);
  std::vector<std::atomic<bool>> was_read(200);
  std::vector<named_cloud> clouds;
  for (std::atomic<bool>& flag : was_read) {
    const auto read = [&](std::size_t row, std::span<double> out) {
      if (!flag.exchange(true)) ++started;
      is_cancelled.wait(false);
      std::ranges::copy(points.row(row), out.begin());
    };
    clouds.push_back({"", point_source::from_rows(500, 3, false, read)});
  }
  const bool by_exception = GENERATE(false, true);
  const auto stop = [&](const progress& /*now*/) {
    if (started < 2) return true;
    is_cancelled = true;
    is_cancelled.notify_all();
    if (by_exception) throw std::logic_error("mine");
    return false;
  };
  CHECK_THROWS_WITH(estimate_stack(clouds, make_plan({"all"}), {.threads = 2, .on_progress = stop}),
                    says(by_exception ? "mine" : "cancelled"));
  CHECK(started < 200);
}

}  // namespace
}  // namespace plan_tests
