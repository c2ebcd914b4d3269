#include "commands/input_file.hpp"

#include <algorithm>
#include <cmath>
#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/distance_matrix.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <limits>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// The options that differ from their defaults.
option_list input_options(const request& asked) {
  const read_options& reading = asked.reading;
  const geometry_options& geometry = asked.geometry;
  option_list list;
  const auto add = [&](const char* name, bool is_given, const auto& value) {
    if (is_given) list.emplace_back(name, value);
  };
  const auto count = [](std::size_t value) { return static_cast<std::int64_t>(value); };
  constexpr std::array inputs{"points", "distances", "neighbors"};
  constexpr std::array metrics{"euclidean", "cosine", "manhattan", "chebyshev"};
  add("columns", !reading.columns.empty(), detail::join(reading.columns));
  add("exclude", !reading.exclude.empty(), detail::join(reading.exclude));
  add("transpose", reading.transpose.has_value(), reading.transpose == true);
  add("standardize", geometry.standardize, true);
  add("skip-bad-rows", reading.skip_bad_rows, true);
  add("separator", reading.separator.has_value(), std::string(1, reading.separator.value_or(',')));
  add("decimal", reading.decimal_mark.has_value(),
      std::string(1, reading.decimal_mark.value_or('.')));
  add("header", reading.header.has_value(), reading.header == true);
  add("skip-lines", reading.skip_lines > 0, count(reading.skip_lines));
  add("metric", geometry.metric != metric_kind::euclidean,
      std::string(metrics[static_cast<std::size_t>(geometry.metric)]));
  add("period", !geometry.periods.empty(), geometry.periods);
  add("time-window", geometry.time_window.has_value(), count(geometry.time_window.value_or(0)));
  add("lag", geometry.lag.has_value(), count(geometry.lag.value_or(0)));
  add("stride", geometry.stride.has_value(), count(geometry.stride.value_or(0)));
  add("input", geometry.input != input_kind::points,
      std::string(inputs[static_cast<std::size_t>(geometry.input)]));
  add("squared", geometry.squared, true);
  add("indices", !geometry.indices_file.empty(), geometry.indices_file);
  add("self-column", geometry.self_column.has_value(), geometry.self_column == true);
  add("sampled-queries", geometry.sampled_queries, true);
  add("euclidean", geometry.euclidean_table, true);
  add("group-by", !asked.reading.labels.empty(), asked.reading.labels);
  add("equal-size", asked.grouping.equal_size, true);
  add("group-size", asked.grouping.size.has_value(), count(asked.grouping.size.value_or(0)));
  add("calibration", !asked.calibration_file.empty(), asked.calibration_file);
  return list;
}

}  // namespace

input_file::input_file(const data_file& file, subject about, const request& asked,
                       const run_options& run)
    : asked_(asked),
      run_(run),
      about_(std::move(about)),
      table_(file.read(about_.array, asked.reading, run)) {
  about_.input = input_options(asked);
  about_.seed = run.seed;
  require(asked.geometry.input == input_kind::points || !table_.numbers.is_sparse(),
          "is a sparse matrix, whose missing entries would count as distances of 0; save a full "
          "matrix, or each point's distances to its neighbours as a dense array");
  if (asked.geometry.input == input_kind::points) refuse_distance_matrix();
  if (asked.geometry.standardize) standardize();
}

void input_file::refuse_distance_matrix() const {
  try {
    detail::refuse_distance_matrix(points());
  } catch (const error&) {
    require_finite(table_);
    fail(
        "is square and symmetric with a zero diagonal, like a distance matrix; pass --input "
        "distances, or add a constant column if the rows are points");
  }
}

void input_file::standardize() {
  require_finite(table_);
  const number_matrix& numbers = table_.numbers;
  const std::size_t columns = numbers.columns();
  const auto for_each_value = [&](const auto& visit) {
    for (std::size_t row = 0; row < numbers.rows(); ++row) {
      if (row % 4096 == 0)
        detail::report(run_, "standardizing", detail::real(row) / detail::real(numbers.rows()));
      for (std::size_t c = 0; c < columns; ++c) visit(c, numbers(row, c) - numbers(0, c));
    }
  };
  // Offsets from the first row, in units of the largest, neither overflow nor lose digits.
  std::vector<double> reach(columns, std::numeric_limits<double>::min());
  std::vector<double> sums(columns);
  std::vector<double> squares(columns);
  for_each_value(
      [&](std::size_t c, double offset) { reach[c] = std::max(reach[c], std::abs(offset)); });
  for_each_value([&](std::size_t c, double offset) {
    sums[c] += offset / reach[c];
    squares[c] += (offset / reach[c]) * (offset / reach[c]);
  });
  const double rows = detail::real(numbers.rows());
  const double last_bits = table_.points().fits_float() ? 0x1p-22 : 0x1p-51;
  for (std::size_t c = 0; c < columns; ++c) {
    const double mean = sums[c] / rows;
    const double spread = reach[c] * std::sqrt(squares[c] / rows - mean * mean);
    // A column that varies by rounding alone stays constant; scaled up it would be a dimension.
    const bool varies = spread > 0 && reach[c] > last_bits * std::abs(numbers(0, c));
    standardized_.centres.push_back(numbers(0, c) + mean * reach[c]);
    standardized_.spreads.push_back(varies ? spread : std::numeric_limits<double>::infinity());
  }
}

point_source input_file::points() const {
  return standardized_.centres.empty() ? table_.points() : point_source(standardized_);
}

dataset input_file::given_distances() const {
  const point_source values = points();
  const distance_options options{.squared = asked_.geometry.squared};
  if (values.rows() > 1 && values.columns() > 1) return from_distance_matrix(values, options, run_);
  return values.block(run_).visit([&](auto view) {
    return from_condensed_distances(std::span(view.data(), view.rows() * view.columns()), options,
                                    run_);
  });
}

dataset input_file::given_neighbors() const {
  const geometry_options& geometry = asked_.geometry;
  const neighbor_table_options options{geometry.squared, geometry.self_column,
                                       geometry.sampled_queries, geometry.euclidean_table};
  if (geometry.indices_file.empty()) return from_neighbor_distances(points(), options, run_);
  const table indices = naming_errors(geometry.indices_file, [&] {
    return read_indices(data_file(file_name(geometry.indices_file)), table_.numbers.columns(),
                        asked_.reading.transpose, run_);
  });
  return from_neighbor_table(points(), indices.points(), options, run_);
}

data_source input_file::measured(const point_source& rows) const {
  const geometry_options& geometry = asked_.geometry;
  if (!geometry.periods.empty()) return with_periods(rows, geometry.periods, run_);
  if (geometry.metric == metric_kind::cosine) return with_cosine_distance(rows, run_);
  if (geometry.metric == metric_kind::manhattan) return with_manhattan_distance(rows, run_);
  if (geometry.metric == metric_kind::chebyshev) return with_chebyshev_distance(rows, run_);
  return rows;
}

data_source input_file::source() const {
  const geometry_options& geometry = asked_.geometry;
  const data_source plain = geometry.input == input_kind::distances   ? given_distances()
                            : geometry.input == input_kind::neighbors ? given_neighbors()
                                                                      : measured(points());
  return geometry.time_window ? with_time_window(plain, *geometry.time_window, run_) : plain;
}

std::vector<double> input_file::series() const {
  const point_source values = points();
  require(values.columns() == 1 || values.rows() == 1, "has ", counted(values.columns(), "column"),
          ", but --embed takes one series; choose it with --columns");
  const point_block block = values.convert<double>(run_);
  const double* const first = block.as<double>().data();
  return {first, first + values.rows() * values.columns()};
}

void input_file::annotate(std::vector<note>& notes) const {
  for (note& remark : notes) {
    if (!remark.column || !asked_.geometry.delays.empty()) continue;
    const std::string by_index = text(*remark.column, " (counted from 0)");
    remark.column = table_.kept_columns[*remark.column];
    const std::string by_name = table_.file_columns.describe(*remark.column);
    if (const std::size_t at = remark.text.find(by_index); at != std::string::npos)
      remark.text.replace(at, by_index.size(), by_name.substr(by_name.find(' ') + 1));
  }
  notes.insert(notes.end(), table_.notes.begin(), table_.notes.end());
}

}  // namespace graphdim::cli
