#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace graphdim::cli {

enum class output_kind { text, array };

/// A file that appears whole or not at all: it is written under another name and renamed by
/// `commit`. Open it before the work, so that a bad path is found at once.
class output_file {
 public:
  /// An empty path or "-" is standard output. Throws if the path is one of the inputs, or if text
  /// would take the name or the place of a binary file.
  output_file(const std::string& path, const std::vector<std::string>& inputs,
              output_kind kind = output_kind::text);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  bool is_standard_output() const { return stream_ == stdout; }
  void write(std::string_view bytes);
  void flush();
  void commit();

 private:
  void require_written(bool holds) const;
  void forget_draft();

  std::string name_;
  std::filesystem::path path_;
  std::string draft_;
  std::FILE* stream_ = nullptr;
};

/// Throws `usage_error` if the path is one of the inputs, under any name.
void require_not_an_input(const std::filesystem::path& path,
                          const std::vector<std::string>& inputs);

/// Catches `-o *.csv`, where the shell makes the first input the output: throws `usage_error` if
/// `output` is a table of numbers, not of results, and has the extension of `next_argument`.
void require_not_from_wildcard(const std::string& output, const std::string& next_argument);

/// Makes Ctrl-C and `kill` remove unfinished files before they end the program.
void remove_drafts_on_interrupt();

}  // namespace graphdim::cli
