#include <graphdim/estimators/delays.hpp>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("the delays level off at three close steps with room in the embedding") {
  std::vector<delay_step> steps;
  for (const double value : {1.0, 1.9, 2.05, 2.06, 2.1})
    steps.push_back({steps.size() + 1, {.value = value}});
  CHECK(find_plateau(steps)->delays == 3);
  CHECK(delay_verdict(steps).text == "The dimension levels off at 2.05 from 3 delays on.");
  steps.pop_back();
  CHECK(delay_verdict(steps).code == "no-plateau");
}
