#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/estimators/scale_curve.hpp>
#include <optional>
#include <string>
#include <vector>

// What the commands found, ready to be shown in any format.

namespace graphdim::cli {

/// Which points a result is about, and what would repeat it.
struct subject {
  std::string file;
  std::string array{};  ///< Its name, in a file that names its arrays.
  std::optional<std::string> group{};
  std::optional<std::size_t> delays{};
  option_list input{};  ///< The options that said how to read and measure the file.
  std::uint64_t seed = 0;

  /// FILE or FILE:ARRAY, as an argument would give it.
  std::string source() const { return array.empty() ? file : file + ":" + array; }
  std::string file_name() const {
    return file == "-" ? "standard input" + source().substr(1) : source();
  }
  /// "cells.csv, group 'B'".
  std::string describe() const;
};

struct answer {
  subject about;
  std::string method;
  option_list parameters;
  dimension_estimate estimate;
};

struct curve_finding {
  subject about;
  option_list parameters;
  scale_curve curve;
};

struct local_row {
  int dimension = 0;
  double value = 0;
  dimension_interval interval{};
  double radius = 0;
};

struct local_finding {
  subject about;
  option_list parameters;
  std::vector<std::optional<local_row>> rows{};  ///< One for each of the file's, even if skipped.
  std::vector<std::string> row_names{};          ///< Likewise, or none.
  std::size_t k = 0;
  double median = 0;
  std::size_t points = 0;
  std::size_t columns = 0;
  std::vector<note> notes{};
};

struct projected_point {
  std::array<double, 2> place{};
  int dimension = 0;
};

/// One file's part of the report. Whatever could not be computed is empty and named in `failures`.
struct file_report {
  subject about;

  std::vector<answer> methods{};  ///< Never empty. The first is the answer.
  std::vector<answer> groups{};
  std::optional<scale_curve> curve{};
  std::vector<projected_point> projection{};
  std::size_t panel_points = 0;  ///< The rows behind all but the answer, if they are a sample.
  std::vector<std::string> failures{};
};

}  // namespace graphdim::cli
