#include <graphdim/manifolds/basic.hpp>
#include <graphdim/statistics/compare.hpp>
#include <iostream>

int main() {
  const auto all = graphdim::sample_cube(2000, 3);
  const graphdim::strided_view two_columns(all.data(), all.rows(), 2, {.row = 3});

  const graphdim::comparison found = graphdim::compare(all, two_columns, {.k = 15});
  const auto [there, back] = found.imbalance;
  std::cout << "overlap " << found.overlap << '\n'
            << "three columns predict two: " << there << '\n'
            << "two columns predict three: " << back << '\n';
  return there < back ? 0 : 1;
}
