#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "io/text/cell.hpp"
#include "io/text/dialect.hpp"

namespace graphdim::cli {

/// What a row holds in the columns of numbers, or in all its cells if it has another width.
struct row_summary {
  std::vector<double> numbers;
  non_numbers others;
  bool is_whole = true;  ///< Its numbers are whole, where the columns hold fractions.
  bool is_bare = true;   ///< They are written as digits alone: "1", not "1.0".
  bool is_far = true;    ///< Each lies far outside the range of its column.
  bool is_short = true;  ///< Each has far fewer digits than is usual in its column.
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
  bool holds_words(std::size_t i) const { return columns_[i].words > columns_[i].numbers; }
  bool has_fractions() const;
  bool fits(const record& row) const {
    return row.size() >= width() && row.filled_size() <= width();
  }
  row_summary summary(const record& row) const;
  /// Whether a line that begins like a comment is a row: it stands in a table with row names, and
  /// has numbers where the others have.
  bool is_named_row(const record& comment) const;

 private:
  struct column {
    unsigned numbers = 0;
    unsigned fractions = 0;
    unsigned bare = 0;
    unsigned words = 0;
    std::size_t letters = 0;  ///< Of the numbers.
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
  };

  dialect reading_;
  std::vector<column> columns_;
  std::vector<const record*> usual_rows_;
};

}  // namespace graphdim::cli
