#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/read_options.hpp"

// What the user asked for, as the arguments say it.

namespace graphdim::cli {

enum class input_kind { points, distances, neighbors };
enum class metric_kind { euclidean, cosine, manhattan, chebyshev };
enum class output_format { text, json, csv };

/// What the numbers in a file mean.
struct geometry_options {
  input_kind input = input_kind::points;
  metric_kind metric = metric_kind::euclidean;
  bool standardize = false;
  std::vector<double> periods;
  std::optional<std::size_t> time_window;
  std::vector<std::size_t> delays;  ///< Each count gives an embedding of its own.
  std::optional<std::size_t> lag;
  std::optional<std::size_t> stride;
  bool squared = false;
  std::string indices_file;
  std::optional<bool> self_column;
  bool sampled_queries = false;
  bool euclidean_table = false;
};

struct grouping_options {
  bool equal_size = false;
  std::optional<std::size_t> size;
};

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
  grouping_options grouping;
  std::vector<std::string> methods;
  std::vector<std::string> settings;  ///< "OPTION=VALUE" or "METHOD.OPTION=VALUE".
  std::string calibration_file;
  std::string output;
  output_format format = output_format::text;
  int threads = 0;
  std::uint64_t seed = 0;

  std::size_t k = 10;                 ///< graph
  bool without_tree = false;          ///< graph
  std::string title;                  ///< report
  std::size_t panel_points = 10'000;  ///< report
  std::string manifold;               ///< sample
  double noise = 0;                   ///< sample
  std::size_t points = 1000;          ///< sample, calibrate
  calibrate_options calibrating;

  /// Every file that may be read, which no output may replace.
  std::vector<std::string> inputs() const {
    std::vector<std::string> all = files;
    all.insert(all.end(), {geometry.indices_file, reading.labels, calibration_file});
    return all;
  }
};

}  // namespace graphdim::cli
