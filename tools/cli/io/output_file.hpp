#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace graphdim::cli {

/// A file that appears whole or not at all: it is written under another name and renamed by
/// `commit`. Open it before the work, so that a bad path is found at once.
class output_file {
 public:
  /// An empty path or "-" is standard output. Throws if the path is one of the inputs.
  output_file(const std::string& path, const std::vector<std::string>& inputs);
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

/// Makes Ctrl-C and `kill` remove unfinished files before they end the program.
void remove_drafts_on_interrupt();

}  // namespace graphdim::cli
