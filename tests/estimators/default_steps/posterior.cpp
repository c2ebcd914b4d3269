#include <graphdim/estimators/default/answer.hpp>
#include <graphdim/estimators/default/posterior.hpp>
#include <graphdim/manifolds/basic.hpp>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("the value is the mean of the posterior's central half") {
  const auto clear = detail::joint::summarize({{2, 0.8}, {3, 0.01}, {50, 0.19}});
  CHECK(clear.value == Approx(2));
  CHECK(clear.interval->high == 50);
  const auto split = detail::joint::summarize({{1, 0.02}, {2, 0.48}, {3, 0.5}});
  CHECK(split.value == Approx(2.5));
  CHECK(split.interval->low == 2);
}

TEST_CASE("blurring a sure posterior widens its interval and keeps its value") {
  const auto wide = detail::joint::summarize(detail::joint::blurred({{1, 0}, {2, 1}, {3, 0}}, 0.2));
  CHECK(wide.value == Approx(2));
  CHECK(wide.interval->low == 1);
  CHECK(wide.interval->high == 3);
}

TEST_CASE("a cap takes the probability of all that is above it") {
  const auto posterior = detail::joint::capped({{2, 0.1}, {4, 0.3}, {9, 0.6}}, 3);
  REQUIRE(posterior.size() == 2);
  CHECK(posterior[1].dimension == 3);
  CHECK(posterior[1].probability == Approx(0.9));
}

TEST_CASE("odds below even mean no dimension only if the answer is less than the sample resolves") {
  using detail::joint::has_no_dimension;
  const neighbor_graph graph = knn_graph(sample_gaussian(1000, 12), 24);
  CHECK(has_no_dimension(-1, {{4, 1}}, graph));
  CHECK_FALSE(has_no_dimension(-4, {{4, 1}}, graph));
  CHECK_FALSE(has_no_dimension(-1, {{12, 1}}, graph));
  CHECK(has_no_dimension(1, {{12, 1}}, graph));
}
