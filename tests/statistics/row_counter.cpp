#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/statistics/row_counter.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("a column counts the rows in order, shuffled, with gaps, or not at all") {
  const auto counting = [](const std::vector<double>& values) { return counts_rows(values); };
  CHECK(counting({7, 8, 9, 10}) == row_counting::in_order);
  CHECK(counting({4, 3, 2, 1}) == row_counting::in_order);
  CHECK(counting({2, 0, 3, 1}) == row_counting::shuffled);
  CHECK(counting({2, 3, 5, 90}) == row_counting::rising);
  CHECK(counting({2, 0, 0, 3}) == row_counting::none);
  CHECK(counting({2, 0, 4, 1}) == row_counting::none);
  CHECK(counting({0.5, 1.5, 2.5}) == row_counting::none);
  CHECK(counting({1, std::nan(""), 3}) == row_counting::none);
  CHECK(counting({1, 2, HUGE_VAL}) == row_counting::none);
  CHECK(counting({}) == row_counting::none);
}

TEST_CASE("a sample counts the rows only if it spans them") {
  random_source random(GENERATE(1U, 2U, 3U));
  const auto drawn = random.choose(200, 50'000);
  const std::vector<double> sample(drawn.begin(), drawn.end());
  CHECK(counts_rows(sample, 50'000) == row_counting::shuffled);
  // Such as 16-bit readings in a long file, which a small sample seldom repeats.
  CHECK(counts_rows(sample, 1'000'000) == row_counting::none);
}
