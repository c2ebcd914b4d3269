#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/local.hpp>
#include <graphdim/estimators/scales.hpp>
#include <graphdim/plans/sentences.hpp>
#include <graphdim/statistics/compare.hpp>
#include <optional>
#include <string>
#include <vector>

// What the commands found, ready to be shown in any format.

namespace graphdim::cli {

/// Which points a result is about, and what would repeat it.
struct subject {
  std::string file;
  std::string array{};  ///< Its name, in a file that holds several clouds.
  std::optional<std::string> group{};
  std::optional<std::size_t> delays{};
  option_list input{};  ///< The options that said how to read and measure the file.
  std::uint64_t seed = 0;

  /// FILE or FILE:ARRAY, as an argument would give it.
  std::string source() const { return array.empty() ? file : file + ":" + array; }
  std::string file_name() const {
    return file == "-" ? "standard input" + source().substr(1) : source();
  }
  /// "cells.csv, group 'B'".
  std::string describe() const { return subject_text(file_name(), group, delays); }
};

struct answer {
  subject about;
  std::string method;
  option_list parameters;
  dimension_estimate estimate;
};

struct curve_finding {
  subject about;
  option_list parameters;
  scale_curve summary;
};

struct local_finding {
  subject about;
  option_list parameters;
  local_estimate summary;
  /// For each of the file's rows, its place among the summary's, unless it was skipped.
  std::vector<std::optional<std::size_t>> rows{};
  std::vector<std::string> row_names{};  ///< For each of the file's rows, or none.
  std::string queries{};                 ///< The file that the rows are from, if not the cloud's.
};

struct compare_finding {
  std::vector<subject> views;
  compare_options options;
  comparison_matrix pairs;
};

struct spectrum_finding {
  subject about;
  option_list parameters;
  linear_spectrum summary;
};

/// The notes of several curves or local estimates: each kind once, with the clouds that it is
/// about.
template <class Findings>
std::vector<std::string> notes_of(const Findings& findings) {
  footnotes notes(true);
  for (const auto& found : findings) notes.add(found.summary.notes, found.about.describe());
  return notes.texts_with_subjects();
}

}  // namespace graphdim::cli
