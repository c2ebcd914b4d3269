#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <graphdim/points/matrix.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace support {

/// The path of a file under GRAPHDIM_DATA_DIR. Without that folder the case is skipped, and should
/// return. Tag it "[real-data]".
inline std::optional<std::string> real_data_path(const std::string& name) {
  const char* folder = std::getenv("GRAPHDIM_DATA_DIR");
  if (folder != nullptr && *folder != '\0') return std::string(folder) + "/" + name;
  skip("set GRAPHDIM_DATA_DIR to test on " + name);
  return std::nullopt;
}

template <class Stored>
void read_values(std::istream& file, bool column_major, graphdim::matrix<double>& points) {
  std::vector<Stored> stored(points.values().size());
  REQUIRE(file.read(reinterpret_cast<char*>(stored.data()),
                    static_cast<std::streamsize>(stored.size() * sizeof(Stored))));
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t c = 0; c < points.columns(); ++c) {
      const std::size_t at = column_major ? c * points.rows() + i : i * points.columns() + c;
      points(i, c) = static_cast<double>(stored[at]);
    }
  }
}

/// One of the trusted `.npy` files under GRAPHDIM_DATA_DIR; a vector becomes one column.
///
///     const auto points = support::real_data("optdigits.npy");
///     if (!points) return;
inline std::optional<graphdim::matrix<double>> real_data(const std::string& name) {
  const auto path = real_data_path(name);
  if (!path) return std::nullopt;
  INFO("reading " << *path);
  std::ifstream file(*path, std::ios::binary);
  std::string header;
  REQUIRE(std::getline(file.ignore(10), header));
  const auto has = [&](const char* words) { return header.find(words) != std::string::npos; };

  std::istringstream shape(header.substr(header.find('(') + 1));
  std::size_t rows = 0;
  std::size_t columns = 0;
  (shape >> rows).ignore() >> columns;
  graphdim::matrix<double> points(rows, columns == 0 ? 1 : columns);

  const bool column_major = has("True");
  if (has("<f8")) {
    read_values<double>(file, column_major, points);
  } else if (has("<f4")) {
    read_values<float>(file, column_major, points);
  } else if (has("<i8")) {
    read_values<std::int64_t>(file, column_major, points);
  } else {
    REQUIRE(has("|u1"));
    read_values<std::uint8_t>(file, column_major, points);
  }
  return points;
}

}  // namespace support
