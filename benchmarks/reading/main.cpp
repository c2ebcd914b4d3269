// Reads a table as the command does, and prints its shape. run.py times it.

#include <iostream>
#include <string>

#include "io/data_file.hpp"

int main(int argc, char** argv) {
  using namespace graphdim::cli;
  if (argc != 3) {
    std::cerr << "usage: benchmark_reading FILE THREADS\n";
    return 2;
  }
  const table input =
      data_file(file_name(argv[1])).read_single({}, {.threads = std::stoi(argv[2])});
  std::cout << input.numbers.rows() << ' ' << input.numbers.columns() << '\n';
}
