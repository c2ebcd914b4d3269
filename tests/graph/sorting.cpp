#include <algorithm>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/search/key_sort.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <utility>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("the bucket sort equals a comparison sort, on any spread of keys") {
  const std::size_t size = GENERATE(0U, 20U, 700U, 17'000U, 70'000U);
  random_source random(size);
  std::vector<std::pair<double, point_index>> items;
  for (const point_index i : random.choose(size, size)) {
    const double x = random.uniform(-1, 1);
    const double kinds[] = {x, std::round(x), x * std::pow(10, random.uniform(-300, 300))};
    items.emplace_back(kinds[i % 3], i);  // rounding gives ties, and both 0 and -0
  }
  auto expected = items;
  std::sort(expected.begin(), expected.end());
  const auto key_of = [](const auto& item) {
    return detail::sort_key(detail::ordered_bits(item.first), item.second);
  };
  detail::bucket_sort(items, key_of, {.threads = 2});
  CHECK((items == expected));
}

TEST_CASE("the vector sort equals a comparison sort at every length") {
  const auto instructions = static_cast<instruction_set>(GENERATE(0, 1, 2));
  const auto sort = detail::chosen_key_sort({.instructions = instructions});
  random_source random(1);
  for (std::size_t size = 0; size < 600; size += 1 + size / 20) {
    std::vector<std::int32_t> keys(size + detail::key_sort_slack);
    for (std::int32_t& key : keys) key = static_cast<std::int32_t>(random.uniform(-200, 200));
    std::vector<std::int32_t> expected(keys.data(), keys.data() + size);
    std::sort(expected.begin(), expected.end());
    sort(keys.data(), size);
    keys.resize(size);
    REQUIRE((keys == expected));
  }
}
