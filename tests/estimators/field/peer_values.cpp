// The answers of scikit-dimension and DADApy on seeded samples. peer_values.txt holds them, and
// benchmarks/methods/pin_values.py writes that file.

#include <fstream>
#include <graphdim/graphdim.hpp>
#include <graphdim/methods.hpp>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

/// A cube, then columns that are each a product of two earlier ones. The script draws the same.
matrix<double> bent_cube(std::size_t dimension, std::size_t columns) {
  random_source random(dimension);
  matrix<double> points(300, columns);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    const std::span<double> x = points.row(i);
    for (std::size_t c = 0; c < columns; ++c)
      x[c] = c < dimension ? random.uniform() : x[c - dimension] * x[c - dimension + 1];
  }
  return points;
}

/// The value, or that at each scale or row, for a call such as "mle k=7".
std::vector<double> values_of_call(const matrix<double>& points, std::istringstream call) {
  std::string name;
  call >> name;
  settings given;
  for (std::string word; call >> word;)
    given[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  std::vector<double> values;
  if (name == "scales") {
    const auto curve = dimension_over_scale(points, parse_options<scale_options>(given));
    for (const scale_point& scale : curve.scales) values.push_back(scale.value);
  } else if (name == "local") {
    const auto local = local_dimensions(points, parse_options<local_options>(given));
    for (const local_point& row : local.rows) values.push_back(row.value);
  } else {
    values.push_back(find_method(name).estimate(points, given, {}).value);
  }
  return values;
}

/// docs/peers.md explains the three calls that differ by more than rounding.
double relative_margin(const std::string& call) {
  const std::map<std::string, double> wider{
      {" ph ", 0.03}, {" danco ", 0.12}, {" scales by=thinning ", 0.2}};
  return wider.contains(call) ? wider.at(call) : 1e-6;
}

}  // namespace

TEST_CASE("each method gives its peers' values on seeded samples") {
  std::ifstream file(GRAPHDIM_TESTS_DIR "/estimators/field/peer_values.txt");
  std::size_t calls = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    INFO(line);
    std::istringstream fields(line);
    std::size_t dimension = 0;
    std::size_t columns = 0;
    std::string call;
    std::string peer;
    (fields >> dimension >> columns >> std::ws).ignore();
    std::getline(std::getline(fields, call, '|'), peer, '|');
    const std::vector<double> theirs(std::istream_iterator<double>(fields), {});
    const auto ours = values_of_call(bent_cube(dimension, columns), std::istringstream(call));
    REQUIRE_FALSE(theirs.empty());
    REQUIRE(ours.size() >= theirs.size());
    for (std::size_t i = 0; i < theirs.size(); ++i)
      CHECK(ours[i] == Approx(theirs[i]).epsilon(relative_margin(call)));
    ++calls;
  }
  CHECK(calls > 80);
}
