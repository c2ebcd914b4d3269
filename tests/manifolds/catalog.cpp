#include <graphdim/manifolds/catalog.hpp>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("every manifold of the catalog is found by its name") {
  const auto catalog = manifold_catalog();
  REQUIRE(catalog.size() == 34);
  for (const manifold& entry : catalog) {
    const manifold found = find_manifold(entry.name);
    CHECK(found.dimension == entry.dimension);
    CHECK(std::ranges::equal(found.sample(5, 1).values(), entry.sample(5, 1).values()));
    CHECK(found.sample(5, 1).columns() >= entry.dimension);
  }
}

TEST_CASE("a family takes its dimension from the name") {
  CHECK(find_manifold("sphere-7").dimension == 7);
  CHECK(find_manifold("sphere-7").sample(3, 0).columns() == 8);
  CHECK_THROWS_WITH(find_manifold("cube-0"), says("from 1 up"));
  CHECK_THROWS_WITH(find_manifold("cube-x"), says("whole number"));
  CHECK_THROWS_WITH(find_manifold("cube-99999999999").sample(1, 0), says("limits"));
  CHECK_THROWS_WITH(find_manifold("teapot"), says("cube-N") && says("paper-s3"));
}
