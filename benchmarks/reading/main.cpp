// Reads a table as the command does, and prints its shape. run.py times it.

#include <iostream>
#include <string>

#include "io/table.hpp"

int main(int argc, char** argv) {
  using namespace graphdim::cli;
  if (argc != 3) {
    std::cerr << "usage: benchmark_reading FILE THREADS\n";
    return 2;
  }
  const table input = read_table(map_file(argv[1]), {}, {.threads = std::stoi(argv[2])});
  std::cout << input.numbers.rows.size << ' ' << input.numbers.columns.size << '\n';
}
