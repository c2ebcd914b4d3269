// Calls each method's own function, for test_estimates.py to compare with.

#include <cstdio>
#include <graphdim/estimators/method_list.hpp>
#include <graphdim/graphdim.hpp>

int main() {
  const auto points = graphdim::add_redundant_coordinates(graphdim::sample_ball(300, 3, 1));
#define PRINT(function, name, ...) \
  std::printf("%s %a\n", name, graphdim::function(points, {}, {.seed = 5}).value);
  GRAPHDIM_FOR_EACH_METHOD(PRINT)
}
