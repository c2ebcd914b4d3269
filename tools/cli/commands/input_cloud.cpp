#include "commands/input_cloud.hpp"

#include <algorithm>
#include <graphdim/points/distance_matrix_check.hpp>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// The flags that said how to read and measure the file.
option_list input_options(const request& asked) {
  const read_options& reading = asked.reading;
  option_list list;
  const auto add = [&](const char* name, bool is_given, const option_value& value) {
    if (is_given) list.emplace_back(name, value);
  };
  const auto add_optional = [&]<class Value>(const char* name, const std::optional<Value>& value) {
    if constexpr (std::is_same_v<Value, char>) {
      if (value) list.emplace_back(name, std::string(1, *value));
    } else {
      if (value) list.emplace_back(name, *value);
    }
  };
  add("columns", !reading.columns.empty(), joined(reading.columns));
  add("exclude", !reading.exclude.empty(), joined(reading.exclude));
  add_optional("stack-axis", reading.stack_axis);
  add_optional("transpose", reading.transpose);
  add("skip-bad-rows", reading.skip_bad_rows, true);
  add_optional("separator", reading.separator);
  add_optional("decimal", reading.decimal_mark);
  add_optional("header", reading.header);
  add("skip-lines", reading.skip_lines > 0, reading.skip_lines);
  for (const auto& [name, value] : changed_options(asked.geometry))
    if (name != "embed") list.emplace_back(flag_name(name), value);  // each result has its delays
  add("indices", !asked.indices_file.empty(), asked.indices_file);
  add("queries", !asked.queries_file.empty(), asked.queries_file);
  add("group-by", !reading.labels.empty(), reading.labels);
  add("equal-size", asked.groups.equal_size, true);
  add_optional("group-size", asked.groups.size);
  add("calibration", !asked.calibration_file.empty(), asked.calibration_file);
  return list;
}

/// The library refuses these too, but cannot name the flag.
void refuse_distance_matrix(const table& input) {
  distance_matrix_form form{};
  try {
    form = find_distance_matrix_form(input.points());
  } catch (const error&) {
    require_finite(input);
    throw;
  }
  require(form == distance_matrix_form::none, "is square and ",
          form == distance_matrix_form::symmetric ? "symmetric" : "triangular",
          " with a zero diagonal, like a distance matrix; pass --input distances, or add a "
          "constant column if the rows are points");
}

/// Counts columns and rows as the file does, and from 1 in the text.
note in_terms_of(const table& input, note remark) {
  if (remark.column) {
    remark.column = input.kept_columns[*remark.column];
    std::string column = input.file_columns.describe(*remark.column);
    column[0] = 'C';
    return restated(std::move(remark), column);
  }
  const std::size_t kept = *remark.row;
  const std::size_t row = input.file_row(kept);
  const bool has_name = kept < input.row_names.size() && !input.row_names[kept].empty();
  const std::string also = has_name ? in_quotes(input.row_names[kept]) : text("index ", row);
  remark.row = row;
  return restated(std::move(remark), text("Row ", row + 1, " (", also, ")"));
}

}  // namespace

input_cloud::input_cloud(const data_file& file, subject about, const request& asked,
                         const run_options& run)
    : about_(std::move(about)),
      table_(std::make_shared<const table>(file.read(about_.array, asked.reading, run))) {
  about_.input = input_options(asked);
  about_.seed = run.seed;
  if (asked.geometry.input == input_kind::points) refuse_distance_matrix(*table_);
  if (asked.indices_file.empty()) return;
  indices_ = std::make_shared<const table>(naming_errors(asked.indices_file, [&] {
    return read_indices(data_file(file_name(asked.indices_file)), table_->numbers.columns(),
                        asked.reading.transpose, run);
  }));
}

named_cloud input_cloud::for_library() const {
  return {
      .name = about_.file_name(),
      .points = table_->points(),
      .indices = indices_ ? std::optional(indices_->points()) : std::nullopt,
      .labels = table_->labels,
      .notes = table_->notes,
      .restate = [input = table_](note remark) { return in_terms_of(*input, std::move(remark)); }};
}

std::string input_cloud::explained(const std::string& message) const {
  try {
    require_finite(*table_);
  } catch (const error& cause) {
    return cause.what();
  }
  return message;
}

}  // namespace graphdim::cli
