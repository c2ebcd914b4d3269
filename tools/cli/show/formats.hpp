#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/output_file.hpp"
#include "show/findings.hpp"

// Each kind of finding as text for people, as JSON lines and as CSV.

namespace graphdim::cli {

void write_text(output_file& out, std::span<const answer> answers);
void write_text(output_file& out, std::span<const curve_finding> findings);
void write_text(output_file& out, std::span<const local_finding> findings);

void write_csv(output_file& out, std::span<const answer> answers);
void write_csv(output_file& out, std::span<const curve_finding> findings);
void write_csv(output_file& out, std::span<const local_finding> findings);

std::string json_line(const answer& found);
std::string json_line(const curve_finding& found);
std::string json_line(const local_finding& found);

/// Rows in columns, two spaces apart. `sides` has 'l' or 'r' for each column.
std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view sides);
/// "3 to 4" or "2.81 to 3.12".
std::string interval_text(const std::optional<dimension_interval>& interval);
/// "3", or "about 26" if the interval admits other whole numbers.
std::string dimension_text(const dimension_estimate& result);
/// What was measured, and what else the estimate holds, one sentence each.
std::vector<std::string> details_of(const answer& found);

}  // namespace graphdim::cli
