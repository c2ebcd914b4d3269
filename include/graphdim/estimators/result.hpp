#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/index.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace graphdim {

struct dimension_interval {
  double low = 0;
  double high = 0;

  bool contains(double dimension) const { return low <= dimension && dimension <= high; }
};

/// Something to know before relying on an answer.
struct note {
  std::string code;  ///< Stable, for programs, such as "beyond-calibration".
  std::string text;  ///< A sentence, for people.
  /// The column or the row that the note is about, from 0. `text` then begins with it.
  std::optional<std::size_t> column{};
  std::optional<std::size_t> row{};
  std::string predicate{};  ///< The rest of `text`, after that column or row.
};

/// The note with another subject, such as "Column 'age'" for a caller that knows the names. A note
/// on no column or row is returned as it is.
inline note restated(note remark, std::string_view subject) {
  if (!remark.predicate.empty()) remark.text = std::string(subject) + ' ' + remark.predicate;
  return remark;
}

/// `predicate` completes the sentence "Column 3 (counted from 0) ...".
inline note note_on_column(std::string code, std::size_t column, std::string predicate) {
  return restated({std::move(code), "", column, std::nullopt, std::move(predicate)},
                  "Column " + std::to_string(column) + " (counted from 0)");
}

/// `predicate` completes the sentence "Row 3 (counted from 0) ...".
inline note note_on_row(std::string code, std::size_t row, std::string predicate) {
  return restated({std::move(code), "", std::nullopt, row, std::move(predicate)},
                  "Row " + std::to_string(row) + " (counted from 0)");
}

struct dimension_probability {
  int dimension = 0;
  double probability = 0;
};

/// How many principal components hold 90% and 99% of the variance.
struct linear_ranks {
  int at_90 = 0;
  int at_99 = 0;
};

/// What kind of answer an estimate is.
enum class verdict_kind {
  single,      ///< One dimension.
  mixed,       ///< Parts of different dimension. `dimension` is that of the largest.
  unresolved,  ///< It stands still at no scale. `value` is what the sample resolves.
};

constexpr std::string_view verdict_name(verdict_kind verdict) {
  return verdict == verdict_kind::single  ? "single"
         : verdict == verdict_kind::mixed ? "mixed"
                                          : "unresolved";
}

/// The points of one dimension in a mixed cloud.
struct dimension_part {
  int dimension = 0;
  double share = 0;  ///< Of the rows, from 0 to 1.
};

/// What every estimator returns. A method leaves empty what it does not measure.
struct dimension_estimate {
  int dimension = 0;                               ///< The nearest integer to `value`.
  double value = 0;                                ///< The estimate before rounding.
  std::optional<dimension_interval> interval{};    ///< At 95%.
  std::vector<dimension_probability> posterior{};  ///< By rising dimension.
  std::optional<int> mode{};                       ///< The most probable dimension.
  std::optional<double> statistic{};               ///< The measured value behind the estimate.
  std::optional<double> scale{};  ///< The neighbour radius at which the estimate holds.
  std::optional<double> noise{};  ///< The standard deviation of the noise in each coordinate.
  std::optional<linear_ranks> linear_rank{};
  std::size_t points = 0;  ///< Rows given.
  std::size_t columns = 0;
  std::size_t rows_used = 0;
  std::size_t duplicates = 0;  ///< Rows merged into an identical one.
  std::vector<note> notes{};
  std::optional<verdict_kind> verdict{};  ///< From the default method only.
  std::vector<dimension_part> parts{};    ///< Of a mixed cloud, the largest first.
  /// For each part, the rows of the sample that it was estimated from.
  std::vector<std::vector<point_index>> part_rows{};
};

}  // namespace graphdim
