#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <graphdim/estimators/groups.hpp>
#include <graphdim/plans/geometry.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read_options.hpp"

// What the user asked for, as the arguments say it.

namespace graphdim::cli {

enum class output_format { text, json, csv };

/// The library's option `time_window` is the flag `--time-window`. This gives it without dashes in
/// front.
inline std::string flag_name(std::string_view option) {
  std::string name(option);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

struct calibrate_options {
  std::string statistic = "reach";
  std::optional<std::size_t> j;
  std::optional<std::size_t> k;
  bool directed = false;
  std::vector<std::size_t> candidates;
  std::size_t repeats = 100;
  std::string reference = "cube";
};

struct request {
  std::vector<std::string> arguments;  ///< As typed.
  std::vector<std::string> files;
  read_options reading;
  geometry_options geometry;
  std::string indices_file;
  group_options groups;
  std::vector<std::string> methods;
  settings options;  ///< From --set, as OPTION or METHOD.OPTION.
  std::string calibration_file;
  std::string output;
  output_format format = output_format::text;
  int threads = 0;
  std::uint64_t seed = 0;

  std::string queries_file;           ///< local, graph
  std::optional<double> radius;       ///< graph
  std::size_t k = 10;                 ///< graph
  bool without_tree = false;          ///< graph
  std::string coordinates_file;       ///< spectrum
  std::string title;                  ///< report
  std::size_t panel_points = 10'000;  ///< report
  std::string manifold;               ///< sample
  double noise = 0;                   ///< sample
  std::size_t points = 1000;          ///< sample, calibrate
  calibrate_options calibrating;

  /// Every file that may be read, which no output may replace.
  std::vector<std::string> inputs() const {
    std::vector<std::string> all = files;
    all.insert(all.end(), {indices_file, queries_file, reading.labels, calibration_file});
    return all;
  }
};

}  // namespace graphdim::cli
