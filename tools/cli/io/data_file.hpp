#pragma once

#include <string>
#include <vector>

#include "io/file_bytes.hpp"
#include "io/file_part.hpp"
#include "io/words.hpp"

// The door to every format that the command reads.

namespace graphdim::cli {

inline constexpr std::size_t max_stacked_clouds = 1'000'000;

/// An argument of the form FILE or FILE:NAME, where the name is an array's or a column's.
struct file_name {
  std::string path;
  std::string part;

  /// Splits at a colon only if that gives a file that exists, and the whole argument does not.
  explicit file_name(const std::string& argument);
};

/// A file whose format is known, by its content, and whose clouds can be read one at a time.
class data_file {
 public:
  /// "-" is standard input. Throws, with the line that converts it, on a format that is not read.
  explicit data_file(const file_name& name);
  explicit data_file(const file_bytes& bytes);

  /// The names of the arrays to read, in natural order: those asked for, else all with two axes or
  /// more. A format that holds one cloud gives one empty name. With `stack_axis` each array gives
  /// several: "0", "1" and so on, or "ARRAY/0".
  std::vector<std::string> clouds(const read_options& options) const;
  /// An array is not scanned for NaN unless bad rows are to be skipped.
  table read(const std::string& cloud, const read_options& options,
             const run_options& run = {}) const;
  /// Throws, and says how to choose, if there are several clouds.
  table read_single(const read_options& options, const run_options& run = {}) const;

 private:
  const file_part* find(const std::string& name) const;
  std::string names_of_parts() const;
  std::vector<const file_part*> chosen_parts(const read_options& options) const;
  file_part find_cloud(const std::string& cloud, const read_options& options) const;
  label_list labels(const std::string& name, std::size_t rows) const;
  void note_unused_parts(const read_options& options, table& result) const;

  std::string chosen_;  ///< The NAME of FILE:NAME.
  std::vector<file_part> parts_;
};

/// The indices that go with a neighbour table of that many columns, without any row names.
table read_indices(const data_file& file, std::size_t columns, std::optional<bool> transpose,
                   const run_options& run);

}  // namespace graphdim::cli
