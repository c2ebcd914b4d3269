// The answers of scikit-dimension and DADApy on seeded samples. peer_values.txt holds them, and
// benchmarks/methods/pin_linear_and_discrete.py writes that file from the same samples.

#include <fstream>
#include <iterator>
#include <sstream>
#include <string>

#include "samples.hpp"
#include "support/real_data.hpp"

using namespace samples;

namespace {

cloud named_sample(const std::string& name, std::size_t rows, std::size_t columns) {
  if (name == "lattice") return lattice(rows, columns, 12);
  if (name == "chains") {
    double spin = 1;
    return changed(uniform(5, rows, columns), [&](double x, auto, std::size_t c) {
      return spin = c == 0 ? (x < 0.5 ? -1 : 1) : (x < 0.3 ? -spin : spin);
    });
  }
  const cloud scores = changed(uniform(1, rows, 12), [](double x, auto, std::size_t axis) {
    return (x - 0.5) * 4 * std::pow(0.7, axis);
  });
  const cloud loadings =
      changed(uniform(2, columns, 12), [](double x, auto...) { return x - 0.5; });
  const cloud noise = uniform(3, rows, columns);
  return changed(product(scores, loadings),
                 [&](double x, auto i, auto c) { return x + noise(i, c); });
}

}  // namespace

TEST_CASE("the rules for noise and the discrete methods give their peers' values") {
  std::ifstream file(GRAPHDIM_TESTS_DIR "/estimators/linear/peer_values.txt");
  std::size_t calls = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    INFO(line);
    std::istringstream words(line);
    std::string sample, bar, name;
    std::size_t rows = 0;
    std::size_t columns = 0;
    words >> sample >> rows >> columns >> bar >> name;
    settings given;
    for (std::string word; words >> word && word != "|";)
      given[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    const std::vector<double> theirs(std::istream_iterator<double>(words), {});
    const cloud points = named_sample(sample, rows, columns);
    if (name == "abide_neighborhoods") {
      const auto found = abide_neighborhoods(points, parse_options<abide_options>(given));
      for (std::size_t row = 0; row < theirs.size(); ++row)
        CHECK(detail::real(found.rows[row].k) == theirs[row]);
    } else {
      // DADApy ends BID's fit with a random walk.
      CHECK(find_method(name).estimate(points, given, {}).value ==
            Approx(theirs.at(0)).epsilon(name == "bid" ? 1e-3 : 1e-5));
    }
    ++calls;
  }
  CHECK(calls > 40);
}

TEST_CASE("the values of I3D that DADApy's own tests pin", "[real-data]") {
  const auto points = support::real_data("peer-values/dadapy/lattice_500x5.npy");
  if (!points) return;
  const dataset box = with_periodic_manhattan_distance(*points, {20});
  CHECK(i3d(box, {.k = 10, .ratio = 0.5}).value == Approx(4.976629).epsilon(1e-6));
  CHECK(i3d(box, {.k = 25, .ratio = 0.5}).value == Approx(5.018707).epsilon(1e-6));
  CHECK(i3d(box, {.radius = 8, .ratio = 0.5}).value == Approx(4.85).margin(0.01));
  CHECK(i3d(box, {.radius = 9, .ratio = 5.0 / 9}).value == Approx(5.03).margin(0.01));
}
