#include "io/formats/matrix_market.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <graphdim/core/parallel.hpp>
#include <utility>
#include <vector>

#include "io/formats/compression.hpp"
#include "io/text/cell.hpp"
#include "io/text/records.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

struct market_header {
  bool is_sparse = false;
  bool has_values = true;  ///< False for a pattern, whose entries are all 1.
  /// What an entry is multiplied by across the diagonal, or 0 if the file gives both sides.
  double mirror = 0;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t entries = 0;
  bool is_from_10x = false;
};

void parse_banner(const record& banner, market_header& header) {
  require(is_one_of(banner[1], {"matrix"}) && is_one_of(banner[2], {"coordinate", "array"}),
          "has the Matrix Market banner ", in_quotes(banner.raw),
          ", which names neither 'matrix coordinate' nor 'matrix array'");
  header.is_sparse = is_one_of(banner[2], {"coordinate"});
  header.has_values = !header.is_sparse || !is_one_of(banner[3], {"pattern"});
  require(!is_one_of(banner[3], {"complex"}),
          "holds complex numbers; save the real and imaginary parts as columns");
  require(is_one_of(banner[4], {"general", "symmetric", "hermitian", "skew-symmetric"}),
          "has a Matrix Market banner that ends in ", in_quotes(banner[4]),
          ", not in general, symmetric or skew-symmetric");
  if (!is_one_of(banner[4], {"general"}))
    header.mirror = is_one_of(banner[4], {"skew-symmetric"}) ? -1 : 1;
}

/// R writes a round index such as 100000 as 1e+05.
std::size_t count_at(const record& row, std::size_t cell) {
  if (const auto count = parse_count(row[cell])) return *count;
  const auto value = parse_number(row[cell], '.');
  if (!value || !is_whole(*value) || *value < 0 || *value > 0x1p62)
    fail("line ", row.line, " holds ", in_quotes(row[cell]), " in place of a size or an index");
  return static_cast<std::size_t>(*value);
}

/// Leaves the reader at the first entry.
market_header read_header(record_reader& reader) {
  market_header header;
  record row;
  reader.read(row);
  parse_banner(row, header);
  do {
    header.is_from_10x = header.is_from_10x || (row.raw.starts_with("%metadata_json") &&
                                                contains(row.raw, "format_version"));
    require(reader.read(row), "ends before the line that gives the matrix's size");
  } while (row.comment);
  require(row.size() == (header.is_sparse ? 3 : 2), "line ", row.line, " reads ",
          in_quotes(row.raw), ", where the numbers of rows",
          header.is_sparse ? ", columns and entries" : " and columns", " belong");
  header.rows = count_at(row, 0);
  header.columns = count_at(row, 1);
  checked_columns(std::array{header.rows, header.columns});
  require(header.mirror == 0 || header.rows == header.columns, "is symmetric but not square");
  const std::size_t n = header.rows;
  header.entries = header.is_sparse     ? count_at(row, 2)
                   : header.mirror == 0 ? n * header.columns
                   : header.mirror > 0  ? n * (n + 1) / 2
                                        : n * (n - 1) / 2;
  return header;
}

class entry_reader {
 public:
  explicit entry_reader(const file_bytes& file)
      : file_(file), reader_(file.view, ' '), header_(read_header(reader_)) {
    cells_ = (header_.is_sparse ? 2U : 0U) + (header_.has_values ? 1U : 0U);
    // A cell takes a digit and a space at least.
    require(header_.entries <= (file.view.size() - reader_.offset() + 1) / (2 * cells_),
            "is cut short: its header claims ", counted(header_.entries, "value"));
  }

  number_matrix read(const run_options& run) {
    return header_.is_sparse ? number_matrix(read_sparse(run)) : number_matrix(read_dense(run));
  }

 private:
  void for_each_entry(const run_options& run, const auto& visit) {
    constexpr std::size_t entries_per_report = 1U << 20U;
    std::size_t count = 0;
    for (record row; reader_.read(row);) {
      if (row.comment) continue;
      if (row.size() != cells_)
        fail("line ", row.line, " has ", counted(row.size(), "cell"), " where ", cells_, " belong");
      if (++count > header_.entries)
        fail("line ", row.line, " is beyond the ", counted(header_.entries, "value"),
             " that the header claims");
      visit(row, header_.has_values ? stored_number(row, cells_ - 1) : 1.0);
      if (count % entries_per_report != 0) continue;
      report_progress(run, "reading",
                      static_cast<double>(count) / static_cast<double>(header_.entries));
      file_.release(file_.view.substr(0, reader_.offset()));
    }
    require(count == header_.entries, "is cut short: its header claims ",
            counted(header_.entries, "value"), ", but it holds ", grouped(count));
  }

  sparse_array read_sparse(const run_options& run) {
    struct entry {
      std::uint32_t row, column;
      double value;
    };
    check_sparse_shape(header_.rows, header_.columns, header_.entries);
    std::vector<entry> entries;
    entries.reserve(header_.entries);
    for_each_entry(run, [&](const record& line, double value) {
      const std::size_t row = count_at(line, 0) - 1;  // 0 wraps round, and is refused too
      const std::size_t column = count_at(line, 1) - 1;
      if (row >= header_.rows || column >= header_.columns) {
        fail("line ", line.line, ", ", in_quotes(line.raw), ", lies outside rows 1 to ",
             header_.rows, " and columns 1 to ", header_.columns);
      }
      entries.push_back(
          {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column), value});
    });
    return compress_rows(header_.rows, header_.columns, [&](const auto& visit) {
      for (const auto& [row, column, value] : entries) {
        visit(row, column, value);
        if (header_.mirror != 0 && row != column) visit(column, row, header_.mirror * value);
      }
    });
  }

  /// The values run down each column, from the diagonal if the matrix is symmetric, and from below
  /// it if skew-symmetric.
  array read_dense(const run_options& run) {
    const auto first_row = [&](std::size_t column) {
      return header_.mirror == 0 ? 0 : header_.mirror > 0 ? column : column + 1;
    };
    const std::size_t columns = header_.columns;
    std::vector<double> values(header_.rows * columns);
    std::size_t row = first_row(0);
    std::size_t column = 0;
    for_each_entry(run, [&](const record& /*line*/, double value) {
      values[row * columns + column] = value;
      if (header_.mirror != 0) values[column * columns + row] = header_.mirror * value;
      if (++row == header_.rows) row = first_row(++column);
    });
    return array_of(std::move(values), columns);
  }

  file_bytes file_;
  record_reader reader_;
  market_header header_;
  std::size_t cells_ = 0;  ///< On the line of an entry.
};

/// The cells' names for "matrix.mtx" or "SAMPLE_matrix.mtx.gz", if there are that many beside it.
std::vector<std::string> barcodes_beside(const std::filesystem::path& matrix, std::size_t count) {
  const std::string name = matrix.filename();
  if (!contains(name, "matrix.mtx")) return {};
  for (const char* ending : {"barcodes.tsv.gz", "barcodes.tsv"}) {
    const auto path = matrix.parent_path() / (name.substr(0, name.rfind("matrix.mtx")) + ending);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) continue;
    std::vector<std::string> barcodes;
    naming_errors(path, [&] {
      const file_bytes file = without_byte_order_mark(without_gzip(map_file(path)));
      record_reader reader(file.view, '\t');
      for (record row; barcodes.size() <= count && reader.read(row);) barcodes.emplace_back(row[0]);
    });
    if (barcodes.size() == count) return barcodes;
  }
  return {};
}

}  // namespace

bool is_matrix_market(const file_bytes& file) {
  const std::string start = lower_case(trimmed(file.view.substr(0, signature_bytes)));
  return start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket");
}

file_part matrix_market_part(const file_bytes& file, const std::string& path) {
  record_reader reader(file.view, ' ');
  const market_header header = read_header(reader);
  std::vector<std::string> barcodes = barcodes_beside(path, header.columns);
  file_part part;
  if (header.is_from_10x || !barcodes.empty())
    part.why_transposed = "10x Genomics' matrices have a cell in each column";
  part.read = [file, names = std::move(barcodes)](const read_options& options,
                                                  const run_options& run) {
    return table_of(entry_reader(file).read(run), names, options);
  };
  return part;
}

}  // namespace graphdim::cli
