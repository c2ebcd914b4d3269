#include "io/text/text_body.hpp"

#include <algorithm>
#include <cstdlib>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <iterator>
#include <limits>
#include <new>
#include <tuple>

#include "io/text/cell.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::size_t part_bytes = std::size_t{1} << 20U;
constexpr std::size_t parts_per_thread = 4;
constexpr std::size_t most_parts = 64;

/// False for a comment, and for the header where it comes again.
bool is_row(const record& row, const text_layout& layout) {
  if (!row.comment) return std::ranges::count(layout.header_lines, row.raw) == 0;
  // In Grace's files, as from GROMACS, each coordinate may be a set of its own, below the last.
  require(row[0] != "&" || row.size() > 1 || layout.sample.width() != 2, "line ", row.line,
          ", '&', begins another data set, which may hold more rows or another coordinate; remove "
          "such lines if they are rows, else save the sets side by side");
  return layout.sample.is_named_row(row);
}

/// The rows that begin in one stretch of the body.
struct body_part {
  std::size_t begin = 0;
  std::size_t end = 0;  ///< Where to stop, and then where the last row really ended.
  std::size_t lines = 0;
  std::size_t rows = 0;
  bool failed = false;
  std::vector<double> numbers;
  text_body rest;
};

void read_part(const text_layout& layout, const body_request& request, std::size_t first_line,
               body_part& part) {
  const char decimal_mark = layout.sample.reading().decimal_mark;
  const std::size_t width = layout.sample.width();
  part.rows = 0;
  part.numbers.clear();
  part.rest = text_body();
  part.rest.faults.resize(width);
  part.rest.texts.resize(request.as_text.size());
  record_reader reader(layout.body.substr(part.begin), layout.sample.reading().separator,
                       first_line);
  for (record row; reader.read(row, part.end - part.begin);) {
    if (!is_row(row, layout)) continue;
    if (row.comment) ++part.rest.rows_like_comments;
    if (!layout.sample.fits(row)) {
      if (!request.skip_ragged) {
        fail("line ", row.line, " has ", counted(row.size(), "cell"), " where other rows have ",
             width, ": ", in_quotes(row.raw), "; mend it, or pass --skip-bad-rows",
             row.line == layout.first_line ? text(" or --skip-lines ", row.line) : "");
      }
      part.rest.ragged.push_back(part.rows);
      continue;
    }
    for (std::size_t i = 0; i < width; ++i) {
      const auto value = parse_number(row.cells[i], decimal_mark);
      if (request.as_numbers[i])
        part.numbers.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
      if (!value) part.rest.faults[i].count(row[i]);
    }
    for (std::size_t i = 0; i < request.as_text.size(); ++i)
      part.rest.texts[i].push_back(row.words(request.as_text[i]));
    ++part.rows;
  }
  part.end = part.begin + reader.offset();
  part.lines = reader.line() - first_line;
}

/// Grows by `realloc`, which moves pages where a vector would hold two copies.
class number_store {
 public:
  void append(const std::vector<double>& more) {
    if (size_ + more.size() > capacity_) {
      capacity_ = size_ + size_ / 4 + more.size();
      void* const grown = std::realloc(values_.get(), capacity_ * sizeof(double));
      if (grown == nullptr) throw std::bad_alloc();
      std::ignore = values_.release();
      values_.reset(static_cast<double*>(grown));
    }
    std::ranges::copy(more, values_.get() + size_);
    size_ += more.size();
  }
  std::shared_ptr<const void> share() && { return std::move(values_); }

 private:
  std::unique_ptr<double, void (*)(void*)> values_{nullptr, std::free};
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

void append_part(body_part& part, text_body& body) {
  std::size_t& rows = body.numbers.rows.size;
  for (const std::size_t before : part.rest.ragged) body.ragged.push_back(rows + before);
  rows += part.rows;
  body.rows_like_comments += part.rest.rows_like_comments;
  require(rows <= max_rows, "has more rows than the limit of ", grouped(max_rows));
  for (std::size_t i = 0; i < body.faults.size(); ++i) {
    body.faults[i].missing += part.rest.faults[i].missing;
    body.faults[i].malformed += part.rest.faults[i].malformed;
    body.faults[i].words += part.rest.faults[i].words;
  }
  for (std::size_t i = 0; i < body.texts.size(); ++i)
    std::ranges::move(part.rest.texts[i], std::back_inserter(body.texts[i]));
}

}  // namespace

text_body read_body(const file_bytes& file, const text_layout& layout, const body_request& request,
                    const run_options& run) {
  text_body body;
  body.faults.resize(layout.sample.width());
  body.texts.resize(request.as_text.size());
  number_store store;
  const std::string_view bytes = layout.body;
  const run_options quiet{.threads = run.threads};
  std::vector<body_part> parts(
      std::min<std::size_t>(parts_per_thread * thread_count(run), most_parts));

  // Each round guesses that rows begin at line starts, which fails only inside a quoted cell. A
  // part counts if it begins where the one before it ended.
  for (std::size_t done = 0, line = layout.first_line; done < bytes.size();) {
    report_progress(run, "reading", static_cast<double>(done) / static_cast<double>(bytes.size()));
    std::size_t count = 0;
    for (std::size_t begin = done; count < parts.size() && begin < bytes.size(); ++count) {
      parts[count].begin = begin;
      parts[count].end = begin = next_line(bytes, std::min(begin + part_bytes, bytes.size()));
    }
    parallel_for(count, 1, quiet, "reading", [&](std::size_t i) {
      try {
        parts[i].failed = false;
        read_part(layout, request, 0, parts[i]);
      } catch (const error&) {
        parts[i].failed = true;
      }
    });
    for (std::size_t i = 0; i < count && parts[i].begin == done; ++i) {
      if (parts[i].failed) read_part(layout, request, line, parts[i]);  // throws, with the line
      store.append(parts[i].numbers);
      append_part(parts[i], body);
      file.release(bytes.substr(done, parts[i].end - done));
      done = parts[i].end;
      line += parts[i].lines;
    }
  }

  body.numbers.owner = std::move(store).share();
  body.numbers.data = static_cast<const char*>(body.numbers.owner.get());
  body.numbers.columns = {layout.sample.width(), sizeof(double)};
  for (const bool stored : request.as_numbers) {
    body.numbers.columns.offsets.push_back(body.numbers.rows.stride);
    if (stored) body.numbers.rows.stride += sizeof(double);
  }
  return body;
}

record find_row(const text_layout& layout, std::size_t index) {
  record_reader reader(layout.body, layout.sample.reading().separator, layout.first_line);
  record row;
  while (reader.read(row))
    if (is_row(row, layout) && layout.sample.fits(row) && index-- == 0) break;
  return row;
}

}  // namespace graphdim::cli
