#pragma once

#include <csv.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Text split into rows and cells by libcsv.

namespace graphdim::cli {

inline constexpr std::size_t max_text_columns = 2'000'000;
inline constexpr std::size_t max_row_bytes = 64'000'000;

/// One row of a text table: a line, or several where a quoted cell holds line breaks.
class record {
 public:
  std::string_view raw;  ///< As in the file, without the line ending.
  std::size_t line = 0;  ///< Where it begins.
  bool comment = false;  ///< It begins with #, % or @.

  std::size_t size() const { return ends_.size(); }
  /// Empty beyond the last cell.
  std::string_view operator[](std::size_t i) const {
    if (i >= ends_.size()) return {};
    const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
    return {letters_.data() + begin, ends_[i] - begin};
  }
  /// The size without the empty cells at the end.
  std::size_t filled_size() const {
    std::size_t count = size();
    while (count > 0 && (*this)[count - 1].empty()) --count;
    return count;
  }
  /// Whether a comment could also be a row that is named "#12", say.
  bool could_be_named() const { return (*this)[0].size() > 1 && (*this)[0][1] != ' '; }

 private:
  friend class record_reader;
  std::string letters_;
  std::vector<std::size_t> ends_;
};

/// The offset of the line after the one that holds `offset`. Lines end in LF, CRLF or CR.
std::size_t next_line(std::string_view bytes, std::size_t offset);

class record_reader {
 public:
  /// A space as the separator stands for any run of spaces and tabs.
  record_reader(std::string_view bytes, char separator, std::size_t first_line = 1);
  record_reader(const record_reader&) = delete;
  record_reader& operator=(const record_reader&) = delete;
  ~record_reader() { csv_free(&parser_); }

  /// Reads the next row that is not empty and begins before offset `stop`. Returns false if there
  /// is none. Throws on a quote that never closes and on a row beyond the limits.
  bool read(record& row, std::size_t stop = std::string_view::npos);

  std::size_t offset() const { return offset_; }
  std::size_t line() const { return line_; }

 private:
  void feed_line();
  static void on_cell(void* letters, std::size_t size, void* reader);
  static void on_row_end(int ending, void* reader);

  std::string_view bytes_;
  bool by_spaces_;
  std::size_t offset_ = 0;
  std::size_t line_;
  csv_parser parser_{};
  record* row_ = nullptr;
  bool row_ended_ = false;
  std::string untabbed_;
};

}  // namespace graphdim::cli
