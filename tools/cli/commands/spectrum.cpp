#include <graphdim/estimators/spectrum.hpp>
#include <limits>
#include <optional>

#include "commands/commands.hpp"
#include "commands/finding_writer.hpp"
#include "commands/inputs.hpp"
#include "io/formats/npy.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// A line for each of the file's rows, with NaN for those that were skipped.
void write_coordinates(output_file& out, const matrix<double>& coordinates, const table& input) {
  matrix<double> all(std::max(input.file_rows, coordinates.rows()), coordinates.columns());
  std::ranges::fill(all.values(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t i = 0; i < coordinates.rows(); ++i)
    std::ranges::copy(coordinates.row(i), all.row(input.file_row(i)).begin());
  out.write(npy_header("f8", {all.rows(), all.columns()}));
  if (all.columns() > 0)
    out.write({reinterpret_cast<const char*>(all.data()), all.values().size_bytes()});
  out.commit();
}

}  // namespace

int run_spectrum(const request& asked) {
  auto options = options_of<spectrum_options>(asked, "spectrum");
  options.coordinates = !asked.coordinates_file.empty();
  std::optional<output_file> coordinates;
  if (options.coordinates) {
    if (asked.files.size() > 1) throw usage_error("--coordinates takes one FILE");
    if (!lower_case(asked.coordinates_file).ends_with(".npy"))
      throw usage_error("--coordinates writes a .npy file; give it that extension");
    coordinates.emplace(asked.coordinates_file, asked.inputs(), output_kind::array);
  }
  finding_writer<spectrum_finding> out(asked);
  failure_log failures;
  const auto find = [&](const input_cloud& input, const run_options& run) {
    try {
      linear_spectrum found = spectrum_of(input.for_library(), asked.geometry, options, run);
      if (coordinates) write_coordinates(*coordinates, found.coordinates, input.contents());
      out.add({input.about(), list_options(options), std::move(found)});
    } catch (const error& failure) {
      failures.add({input.about().describe(), input.explained(failure.what())});
    }
  };
  for_each_cloud(asked, failures, find,
                 coordinates ? clouds_in_a_file::one : clouds_in_a_file::any);
  out.finish();
  return failures.finish();
}

}  // namespace graphdim::cli
