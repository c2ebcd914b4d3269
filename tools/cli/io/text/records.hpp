#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Text split into rows and cells. Quotes follow RFC 4180, except that one which cannot be opening a
// cell is a letter like any other: many programs write a bare " as a word or a unit.

namespace graphdim::cli {

inline constexpr std::size_t max_text_columns = 2'000'000;
inline constexpr std::size_t max_row_bytes = 64'000'000;

/// One row of a text table: a line, or several where a quoted cell holds line breaks. It points
/// into the text.
struct record {
  std::string_view raw;  ///< As in the file, without the line ending.
  std::size_t line = 0;  ///< Where it begins.
  bool comment = false;  ///< It begins with #, %, @ or &. It may still be a row with such a name.
  std::vector<std::string_view> cells;  ///< Without the quotes and spaces around them.

  std::size_t size() const { return cells.size(); }
  /// Empty beyond the last cell.
  std::string_view operator[](std::size_t i) const { return i < size() ? cells[i] : ""; }
  /// The size without the empty cells at the end.
  std::size_t filled_size() const {
    std::size_t count = size();
    while (count > 0 && cells[count - 1].empty()) --count;
    return count;
  }
  bool is_quoted(std::size_t i) const;
  /// A cell as a name or a label: trimmed, and with "" inside quotes made one.
  std::string words(std::size_t i) const;
};

/// The offset of the line after the one that holds `offset`. Lines end in LF, CRLF or CR.
std::size_t next_line(std::string_view bytes, std::size_t offset);

enum class quoting { none, within_lines, across_lines };

class record_reader {
 public:
  /// A space as the separator stands for any run of spaces and tabs.
  record_reader(std::string_view bytes, char separator, std::size_t first_line = 1,
                quoting quotes = quoting::across_lines);

  /// Reads the next row that is not empty and begins before offset `stop`. Returns false if there
  /// is none. Throws on a row beyond the limits.
  bool read(record& row, std::size_t stop = std::string_view::npos);
  /// Likewise, but also returns a row that has no cells, or only empty ones.
  bool read_any(record& row, std::size_t stop = std::string_view::npos);

  std::size_t offset() const { return offset_; }
  std::size_t line() const { return line_; }

 private:
  bool is_separator(char c) const { return c == separator_ || c == other_separator_; }
  bool is_padding(char c) const { return c == ' ' || (c == '\t' && separator_ != '\t'); }
  std::size_t skip_padding(std::size_t at) const;
  bool closes_cell(std::size_t quote) const;
  std::size_t next_single_quote(std::size_t from, std::size_t end) const;
  bool is_like_next_line(std::size_t begin) const;
  std::size_t find_closing_quote(std::size_t opening, std::size_t begin, std::size_t end,
                                 bool may_run_on) const;
  std::size_t split_row(std::size_t begin, record& row);

  std::string_view bytes_;
  char separator_;
  char other_separator_;
  quoting quotes_;
  std::size_t offset_ = 0;
  std::size_t line_;
};

/// A cell of a format that holds only numbers. Gives NaN for a missing one, and throws on any other
/// word, naming the line.
double stored_number(const record& row, std::size_t cell);

}  // namespace graphdim::cli
