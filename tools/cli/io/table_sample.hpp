#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/cell.hpp"
#include "io/dialect.hpp"

namespace graphdim::cli {

/// What a row holds in the columns of numbers, or in all its cells if it has another width.
struct row_summary {
  std::vector<double> numbers;
  non_numbers others;
  std::size_t far_out = 0;  ///< Numbers far outside the range of their column.
};

/// The first rows of a table, and what its columns hold there.
class table_sample {
 public:
  explicit table_sample(dialect reading);
  table_sample(const table_sample&) = delete;
  table_sample& operator=(const table_sample&) = delete;

  const dialect& reading() const { return reading_; }
  std::span<const record> rows() const { return reading_.sample; }
  /// Those of the usual width that hold a number. Never empty.
  const std::vector<const record*>& usual_rows() const { return usual_rows_; }
  /// Without the empty columns that trailing separators make.
  std::size_t width() const { return columns_.size(); }

  bool holds_numbers(std::size_t i) const { return columns_[i].numbers > columns_[i].words; }
  bool holds_words_only(std::size_t i) const {
    return columns_[i].words > 0 && columns_[i].numbers == 0;
  }
  bool has_fractions() const { return has_fractions_; }

  std::optional<double> number(std::string_view cell) const;
  bool has_number(const record& row) const;
  row_summary summary(const record& row) const;
  /// The row's cells as names, without the mark of a comment, as NumPy and PLUMED write a header.
  std::vector<std::string> names_in(const record& row) const;
  std::size_t count_different_names(const record& row) const;

 private:
  struct column {
    unsigned numbers = 0;
    unsigned words = 0;
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
  };

  void survey(const record& row);

  dialect reading_;
  std::vector<column> columns_;
  std::vector<const record*> usual_rows_;
  bool has_fractions_ = false;
};

}  // namespace graphdim::cli
