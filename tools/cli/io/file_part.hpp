#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "io/table.hpp"
#include "io/tensor.hpp"

namespace graphdim::cli {

/// Each row's label and, if the file of labels has them, its name.
struct label_list {
  std::vector<std::string> labels;
  std::vector<std::string> row_names{};
};

/// One array or table of a file, not yet read. Each format's reader returns these.
struct file_part {
  std::string name{};                ///< Empty in a format that holds one thing only.
  bool is_cloud = true;              ///< False for vectors and strings, which may serve as labels.
  std::vector<std::size_t> shape{};  ///< Of a dense array; else empty.
  /// Here `options.labels` is a column or empty. Bad rows stay, and nothing is transposed.
  std::function<table(const read_options& options, const run_options& run)> read{};
  /// Null unless it is a dense array.
  std::function<tensor()> load{};
  /// `column` may be empty. `rows` is the number expected, which tells a header from a label.
  /// Null if the part cannot hold labels.
  std::function<label_list(const std::string& column, std::size_t rows)> read_labels{};
  /// Says why, if the file itself shows that each of its columns is a point.
  std::string why_transposed{};
};

/// A part that holds a dense array of numbers.
file_part array_part(std::string name, std::vector<std::size_t> shape,
                     const std::function<tensor()>& load);

}  // namespace graphdim::cli
