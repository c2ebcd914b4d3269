// graphdim's side of the comparisons in this folder. Each line of input is a call,
//
//     FILE ROWS COLUMNS METHOD [OPTION=VALUE]...
//
// on a file of raw doubles, and each line of output is "VALUE LOW HIGH ..." or "error ...".
// `scales` gives those three numbers for each scale, and `local` for each row.

#include <fstream>
#include <graphdim/methods.hpp>
#include <iostream>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

namespace {

using namespace graphdim;

std::vector<double> answer(const matrix<double>& points, const std::string& name,
                           const settings& given) {
  std::vector<double> numbers;
  const auto add = [&](double value, dimension_interval interval) {
    numbers.insert(numbers.end(), {value, interval.low, interval.high});
  };
  if (name == "scales") {
    const scale_curve curve = dimension_over_scale(points, parse_options<scale_options>(given));
    for (const scale_point& scale : curve.scales) add(scale.value, scale.interval);
  } else if (name == "local") {
    const local_estimate local = local_dimensions(points, parse_options<local_options>(given));
    for (const local_point& row : local.rows) add(row.value, row.interval);
  } else {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const dimension_estimate result = find_method(name).estimate(points, given, {});
    add(result.value, result.interval.value_or(dimension_interval{none, none}));
  }
  return numbers;
}

void serve(std::istringstream call) {
  std::string path;
  std::string name;
  std::size_t rows = 0;
  std::size_t columns = 0;
  call >> path >> rows >> columns >> name;
  settings given;
  for (std::string word; call >> word;)
    given[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  matrix<double> points(rows, columns);
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(points.data()),
            static_cast<std::streamsize>(points.values().size_bytes()));
  if (!file) throw error("cannot read " + path);

  for (const double number : answer(points, name, given)) std::cout << number << ' ';
}

}  // namespace

int main() {
  std::cout.precision(15);
  for (std::string line; std::getline(std::cin, line);) {
    try {
      serve(std::istringstream(line));
    } catch (const error& failure) {
      std::cout << "error " << failure.what();
    }
    std::cout << '\n' << std::flush;
  }
}
