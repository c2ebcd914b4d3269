// The published methods are fixed formulas, so their values do not change between releases. These
// are what release 0.1.0 gives for `graphdim sample NAME -n 500 --seed 1`.

#include <array>
#include <string_view>

#include "every_method.hpp"

using namespace promises;

namespace {

constexpr std::array released_clouds{"paper-p6", "M11_Moebius", "Mp1_Paraboloid"};

struct released_values {
  std::string_view method;
  std::array<double, released_clouds.size()> values;
};

constexpr auto released = std::to_array<released_values>({
    {"reach", {5.03848741, 2, 3}},
    {"mst-degree", {5.20342328, 2.0000007, 3.11060796}},
    {"mutual-neighbors", {5.56653012, 2.20241756, 3.47061177}},
    {"lb", {4.58747145, 1.97990072, 2.93003974}},
    {"fsa", {5.15350469, 2.0400878, 3.16200924}},
    {"cgh", {3.95832038, 2.03131516, 2.57772692}},
    {"srh", {4.33893444, 2.15747534, 2.87852846}},
    {"twonn", {4.85023501, 1.97334902, 3.0062953}},
    {"mle", {3.91038952, 2.04634573, 2.44391518}},
    {"gride", {4.82022631, 1.94749396, 3.06953813}},
    {"abide", {2.2286874, 2.32847409, 2.36148067}},
    {"pca", {1, 3, 1}},
    {"danco", {5.10909334, 2.06413647, 2.96142007}},
    {"ess", {3.05512424, 2.50255634, 2.67863596}},
    {"tle", {4.58024148, 2.34808615, 2.88785489}},
    {"mind", {4.36364784, 2.00250703, 2.7082956}},
    {"mom", {2.33384232, 2.13193769, 2.3326173}},
    {"corrint", {2.66581951, 2.06111562, 2.29136724}},
    {"fishers", {0.893704103, 1.96238627, 0.892509145}},
    {"ph", {4.4890479, 1.98529549, 2.8187464}},
});

}  // namespace

TEST_CASE("the published methods and the samplers give the values of the first release") {
  for (std::size_t i = 0; i < released_clouds.size(); ++i) {
    const dataset data(find_manifold(released_clouds[i]).sample(500, 1));
    for (const auto& [name, values] : released) {
      CAPTURE(name, released_clouds[i]);
      CHECK(result_of(find_method(name), data).value == Approx(values[i]).epsilon(1e-6));
    }
  }
}
