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
void write_text(output_file& out, std::span<const spectrum_finding> findings);
void write_text(output_file& out, std::span<const local_finding> findings);

void write_csv(output_file& out, std::span<const answer> answers);
/// These have no place for notes, and tell them on standard error.
void write_csv(output_file& out, std::span<const curve_finding> findings);
void write_csv(output_file& out, std::span<const spectrum_finding> findings);
void write_csv(output_file& out, std::span<const local_finding> findings);

std::string json_line(const answer& found);
std::string json_line(const curve_finding& found);
std::string json_line(const spectrum_finding& found);
std::string json_line(const local_finding& found);

void write_text(output_file& out, const compare_finding& found);
/// These two have a line for each pair of views.
void write_csv(output_file& out, const compare_finding& found);
std::string json_lines(const compare_finding& found);

using text_rows = std::vector<std::vector<std::string>>;
/// Rows in columns, two spaces apart. `sides` has 'l' or 'r' for each column.
std::string aligned(const text_rows& rows, std::string_view sides);

inline bool is_on_plateau(const scale_curve& curve, std::size_t scale) {
  return curve.plateau && curve.plateau->first <= scale && scale <= curve.plateau->last;
}

}  // namespace graphdim::cli
