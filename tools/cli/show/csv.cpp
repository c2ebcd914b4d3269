#include <algorithm>
#include <array>

#include "io/text/cell.hpp"
#include "io/words.hpp"
#include "show/formats.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {
namespace {

/// Quoted, and led by an apostrophe where a spreadsheet would run it as a formula.
std::string csv_text(std::string_view words) {
  const std::string_view start = trimmed(words);
  const bool is_formula = start.find_first_of("=+-@") == 0 && !parse_number(start, '.');
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char letter : words) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string csv_number(const std::optional<double>& value) {
  return ',' + (value ? shortest(*value) : "");
}

std::string csv_count(std::integral auto count) { return ',' + std::to_string(count); }

std::string csv_interval(const std::optional<dimension_interval>& interval) {
  return interval ? csv_number(interval->low) + csv_number(interval->high) : ",,";
}

std::string csv_notes(const std::vector<note>& notes) {
  std::string all;
  for (const note& remark : notes) all += (all.empty() ? "" : " ") + remark.text;
  return ',' + csv_text(all);
}

/// The verdict, and the parts as "3=0.55;1=0.45".
std::string csv_verdict(const dimension_estimate& result) {
  std::vector<std::string> parts;
  parts.reserve(result.parts.size());
  for (const auto& [dimension, share] : result.parts)
    parts.push_back(text(dimension, "=", shortest(share)));
  return text(",", result.verdict ? verdict_name(*result.verdict) : "", ",", joined(parts, ";"));
}

std::string subject_header(const subject& about) {
  return text("file", about.group ? ",group" : "", about.delays ? ",delays" : "");
}

std::string subject_cells(const subject& about) {
  return csv_text(about.source()) + (about.group ? ',' + csv_text(*about.group) : "") +
         (about.delays ? csv_count(*about.delays) : "");
}

/// The columns that `local` has on request. Clouds may differ in how many they fill.
class requested_columns {
 public:
  explicit requested_columns(std::span<const local_finding> findings) {
    for (const local_finding& found : findings) {
      has_parts_ = has_parts_ || !found.summary.parts.empty();
      for (std::size_t t = 0; t < tables.size(); ++t)
        widths_[t] = std::max(widths_[t], (found.summary.*tables[t].second).columns());
    }
  }

  std::string header() const {
    std::string names = has_parts_ ? ",part,part_dimension" : "";
    for (std::size_t t = 0; t < tables.size(); ++t)
      for (std::size_t c = 0; c < widths_[t]; ++c) names += text(",", tables[t].first, "_", c + 1);
    return names;
  }

  std::string cells(const local_estimate& local, std::optional<std::size_t> row) const {
    std::string line = has_parts_ ? ",," : "";
    if (has_parts_ && row) {
      const point_index part = local.part_of_row[*row];
      line = csv_count(part) + csv_count(local.parts[part].dimension);
    }
    for (std::size_t t = 0; t < tables.size(); ++t) {
      const matrix<double>& values = local.*tables[t].second;
      for (std::size_t c = 0; c < widths_[t]; ++c)
        line += row && c < values.columns() ? csv_number(values(*row, c)) : ",";
    }
    return line;
  }

 private:
  static constexpr std::array tables{std::pair("eigenvalue", &local_estimate::eigenvalues),
                                     std::pair("normal", &local_estimate::normals),
                                     std::pair("tangent", &local_estimate::tangents)};
  bool has_parts_ = false;
  std::array<std::size_t, tables.size()> widths_{};
};

}  // namespace

void write_csv(output_file& out, std::span<const answer> answers) {
  if (answers.empty()) return;
  out.write(subject_header(answers.front().about) +
            ",method,dimension,value,low,high,statistic,scale,noise,points,columns,rows_used,"
            "duplicates,notes,verdict,parts\n");
  for (const auto& [about, method, parameters, result] : answers) {
    out.write(subject_cells(about) + ',' + method + csv_count(result.dimension) +
              csv_number(result.value) + csv_interval(result.interval) +
              csv_number(result.statistic) + csv_number(result.scale) + csv_number(result.noise) +
              csv_count(result.points) + csv_count(result.columns) + csv_count(result.rows_used) +
              csv_count(result.duplicates) + csv_notes(result.notes) + csv_verdict(result) + "\n");
  }
}

void write_csv(output_file& out, std::span<const spectrum_finding> findings) {
  if (findings.empty()) return;
  for (const std::string& words : notes_of(findings)) tell_user(words);
  out.write("file,component,eigenvalue,noise_edge,signal,variance\n");
  for (const auto& [about, parameters, found] : findings) {
    for (std::size_t i = 0; i < found.eigenvalues.size(); ++i) {
      out.write(subject_cells(about) + csv_count(i + 1) + csv_number(found.eigenvalues[i]) +
                csv_number(found.noise_edge) +
                (static_cast<int>(i) < found.signal_rank ? ",1" : ",0") +
                csv_number(found.variances[i]) + '\n');
    }
  }
}

void write_csv(output_file& out, std::span<const curve_finding> findings) {
  if (findings.empty()) return;
  for (const std::string& words : notes_of(findings)) tell_user(words);
  out.write(subject_header(findings.front().about) +
            ",radius,rank,sample_size,value,low,high,plateau\n");
  for (const auto& [about, parameters, curve] : findings) {
    for (std::size_t i = 0; i < curve.scales.size(); ++i) {
      const scale_point& at = curve.scales[i];
      out.write(subject_cells(about) + csv_number(at.radius) + csv_count(at.rank) +
                csv_count(at.sample_size) + csv_number(at.value) + csv_interval(at.interval) +
                (is_on_plateau(curve, i) ? ",1\n" : ",0\n"));
    }
  }
}

void write_csv(output_file& out, std::span<const local_finding> findings) {
  if (findings.empty()) return;
  for (const std::string& words : notes_of(findings)) tell_user(words);
  const bool has_names =
      std::ranges::any_of(findings, [](const auto& found) { return !found.row_names.empty(); });
  const requested_columns requested(findings);
  out.write(subject_header(findings.front().about) + (has_names ? ",row,name" : ",row") +
            ",dimension,value,low,high,radius" + requested.header() + "\n");
  for (const local_finding& found : findings) {
    const std::string start = subject_cells(found.about);
    for (std::size_t i = 0; i < found.rows.size(); ++i) {
      std::string line = start + csv_count(i + 1);
      if (has_names) line += ',' + (found.row_names.empty() ? "" : csv_text(found.row_names[i]));
      const local_point* row = found.rows[i] ? &found.summary.rows[*found.rows[i]] : nullptr;
      line += row ? csv_count(row->dimension) + csv_number(row->value) +
                        csv_interval(row->interval) + csv_number(row->radius)
                  : ",,,,,";
      out.write(line + requested.cells(found.summary, found.rows[i]) + "\n");
    }
  }
}

void write_csv(output_file& out, const compare_finding& found) {
  out.write("a,b,overlap,imbalance_a_to_b,imbalance_b_to_a\n");
  for (std::size_t a = 0; a < found.views.size(); ++a) {
    for (std::size_t b = a + 1; b < found.views.size(); ++b) {
      out.write(csv_text(found.views[a].source()) + ',' + csv_text(found.views[b].source()) +
                csv_number(found.pairs.overlap(a, b)) + csv_number(found.pairs.imbalance(a, b)) +
                csv_number(found.pairs.imbalance(b, a)) + "\n");
    }
  }
}

}  // namespace graphdim::cli
