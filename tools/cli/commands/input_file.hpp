#pragma once

#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <optional>
#include <string>
#include <vector>

#include "io/data_file.hpp"
#include "request.hpp"
#include "show/findings.hpp"

namespace graphdim::cli {

/// Numbers with each column standardised.
struct standardized_points {
  const number_matrix* numbers = nullptr;
  std::vector<double> centres{};
  std::vector<double> spreads{};

  std::size_t rows() const { return numbers->rows(); }
  std::size_t columns() const { return numbers->columns(); }
  double operator()(std::size_t row, std::size_t column) const {
    return ((*numbers)(row, column) - centres[column]) / spreads[column];
  }
};

/// One cloud of a file, read as the request says, and handed to the library without a copy.
class input_file {
 public:
  input_file(const data_file& file, subject about, const request& asked, const run_options& run);
  input_file(const input_file&) = delete;
  input_file& operator=(const input_file&) = delete;

  const table& contents() const { return table_; }
  const subject& about() const { return about_; }
  const run_options& run() const { return run_; }
  /// The rows as coordinates. Valid while this object lives.
  point_source points() const;
  /// The rows under the requested distance. Plain points stay unprepared, so that a method that
  /// samples them never holds them all.
  data_source source() const;
  /// Throws unless there is one column or one row.
  std::vector<double> series() const;
  /// Adds the reader's notes, and gives the library's the file's names for its columns.
  void annotate(std::vector<note>& notes) const;

 private:
  void refuse_distance_matrix() const;
  void standardize();
  dataset given_distances() const;
  dataset given_neighbors() const;
  data_source measured(const point_source& points) const;

  const request& asked_;
  run_options run_;
  subject about_;
  table table_;
  standardized_points standardized_{&table_.numbers};
};

}  // namespace graphdim::cli
