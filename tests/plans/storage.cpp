#include <algorithm>
#include <set>
#include <span>

#include "plans/clouds.hpp"

namespace plan_tests {
namespace {

TEST_CASE("the default reads few blocks of a stored cloud, unless its rows are in order") {
  constexpr std::size_t rows = 20'000;
  constexpr std::size_t block_rows = 100;
  matrix<double> points = sample_cube(rows, 2);
  const bool is_sorted = GENERATE(false, true);
  for (std::size_t i = 0; is_sorted && i < rows; ++i) points(i, 0) = static_cast<double>(i) / rows;

  std::set<std::size_t> blocks_read;
  named_cloud cloud{"", points};
  cloud.storage = row_storage{block_rows, [&](std::span<const point_index> wanted) {
                                CHECK(std::ranges::is_sorted(wanted));
                                matrix<double> fetched(wanted.size(), points.columns());
                                for (std::size_t i = 0; i < wanted.size(); ++i) {
                                  blocks_read.insert(wanted[i] / block_rows);
                                  std::ranges::copy(points.row(wanted[i]), fetched.row(i).begin());
                                }
                                return point_source::owning(std::move(fetched));
                              }};

  const dimension_estimate result = run_plan(cloud, make_plan({}, {{"max_rows", 300}}))[0].get();
  CHECK(result.dimension == 2);
  CHECK(result.points == rows);
  CHECK(std::ranges::count(result.notes, "sampled-storage", &note::code) == 1);
  CHECK(blocks_read.size() == (is_sorted ? rows / block_rows : 20));
  CHECK(run_plan(cloud, make_plan({"twonn"}))[0].get().value == twonn(points).value);
}

}  // namespace
}  // namespace plan_tests
