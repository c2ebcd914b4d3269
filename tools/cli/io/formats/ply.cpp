#include "io/formats/ply.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "io/text/cell.hpp"
#include "io/text/records.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

struct ply_property {
  std::string name;
  number_type type;
  std::optional<number_type> length_type;  ///< Set if the property is a list.
};

struct ply_element {
  std::string name;
  std::size_t count = 0;
  std::vector<ply_property> properties{};
};

struct ply_header {
  std::optional<std::endian> order;  ///< Empty for text.
  std::vector<ply_element> elements;
  std::size_t bytes = 0;
  std::size_t lines = 0;
};

number_type ply_type(std::string_view name, const ply_header& header) {
  using enum number_kind;
  using known_type = std::tuple<std::string_view, std::string_view, number_kind, std::size_t>;
  constexpr std::array<known_type, 8> types{{
      {"char", "int8", signed_integer, 1},
      {"uchar", "uint8", unsigned_integer, 1},
      {"short", "int16", signed_integer, 2},
      {"ushort", "uint16", unsigned_integer, 2},
      {"int", "int32", signed_integer, 4},
      {"uint", "uint32", unsigned_integer, 4},
      {"float", "float32", real, 4},
      {"double", "float64", real, 8},
  }};
  for (const auto& [old_name, sized_name, kind, size] : types) {
    if (is_one_of(name, {old_name, sized_name}))
      return *find_number_type(kind, size, header.order.value_or(std::endian::native));
  }
  fail("has a PLY property of the unknown type ", in_quotes(name));
}

/// Returns false if the line is none that a header may hold.
bool parse_ply_line(const record& row, ply_header& header) {
  if (is_one_of(row[0], {"format"})) {
    if (is_one_of(row[1], {"binary_little_endian"})) header.order = std::endian::little;
    if (is_one_of(row[1], {"binary_big_endian"})) header.order = std::endian::big;
    return header.elements.empty() && (header.order || is_one_of(row[1], {"ascii"}));
  }
  if (is_one_of(row[0], {"element"})) {
    const auto count = parse_count(row[2]);
    header.elements.push_back({lower_case(row[1]), count.value_or(0)});
    return count.has_value();
  }
  if (is_one_of(row[0], {"property"}) && !header.elements.empty()) {
    std::vector<ply_property>& properties = header.elements.back().properties;
    if (is_one_of(row[1], {"list"})) {
      properties.push_back(
          {std::string(row[4]), ply_type(row[3], header), ply_type(row[2], header)});
    } else {
      properties.push_back({std::string(row[2]), ply_type(row[1], header), std::nullopt});
    }
    return !properties.back().name.empty();
  }
  return is_one_of(row[0], {"ply", "comment", "obj_info"});
}

ply_header read_ply_header(std::string_view bytes) {
  ply_header header;
  record_reader reader(bytes.substr(0, max_ply_header), ' ', 1, quoting::within_lines);
  for (record row; reader.read(row);) {
    if (!is_one_of(row[0], {"end_header"})) {
      require(parse_ply_line(row, header), "line ", row.line, " of its PLY header reads ",
              in_quotes(row.raw));
      continue;
    }
    header.bytes = reader.offset();
    header.lines = row.line;
    // Where lines end in CR alone, an LF after the last is the first byte of a number.
    if (header.order && !contains(bytes.substr(0, header.bytes - 1), "\n"))
      header.bytes = std::min(header.bytes, offset_in(bytes, row.raw) + row.raw.size() + 1);
    return header;
  }
  fail("has no end_header in its first ", grouped(max_ply_header), " bytes");
}

/// Reads the items after the header, one at a time.
class ply_items {
 public:
  ply_items(std::string_view body, const ply_header& header)
      : is_text_(!header.order),
        bytes_(body),
        lines_(body, ' ', header.lines + 1, quoting::within_lines) {}

  /// Throws unless the rest of the file could hold them. A value takes a byte at least.
  void require_room(const ply_element& element) const {
    require(element.count <= bytes_.size() / std::max<std::size_t>(element.properties.size(), 1),
            "is cut short: its header claims ", counted(element.count, "item"), " of ",
            in_quotes(element.name));
  }

  /// The values of the properties that are no lists.
  const std::vector<double>& next(const ply_element& element) {
    values_.clear();
    cell_ = 0;
    if (is_text_ && !lines_.read(row_))
      fail("is cut short inside the element ", in_quotes(element.name));
    for (const ply_property& property : element.properties) {
      if (!property.length_type) {
        values_.push_back(take(property.type));
        continue;
      }
      const double length = take(*property.length_type);
      require(length >= 0 && is_whole(length), "holds a list of the impossible length ", length);
      for (std::size_t i = 0; static_cast<double>(i) < length; ++i) take(property.type);
    }
    if (is_text_ && cell_ != row_.size()) refuse_line();
    return values_;
  }

 private:
  double take(const number_type& type) {
    if (is_text_) {
      if (cell_ == row_.size()) refuse_line();
      return stored_number(row_, cell_++);
    }
    require(bytes_.size() >= type.size,
            "is cut short: it holds fewer items than its header claims");
    const double value = type.load(&bytes_.front());
    bytes_.remove_prefix(type.size);
    return value;
  }

  [[noreturn]] void refuse_line() const {
    fail("line ", row_.line, " has ", counted(row_.size(), "value"),
         ", which is not what the PLY header gives: ", in_quotes(row_.raw));
  }

  bool is_text_;
  std::string_view bytes_;
  record_reader lines_;
  record row_;
  std::size_t cell_ = 0;
  std::vector<double> values_;
};

/// Without `--columns`, chooses the position, and names the rest in a note.
void choose_properties(read_options options, table& result) {
  const std::vector<std::string>& names = result.file_columns.names;
  if (options.columns.empty()) {
    std::vector<std::string> others;
    for (const std::string& name : names) {
      if (is_one_of(name, {"x", "y", "z"}))
        options.columns.push_back(name);
      else if (name != options.labels)
        others.push_back(name);
    }
    require(!options.columns.empty(), "has vertices without x, y or z; choose from ", listed(names),
            " with --columns");
    if (!others.empty()) {
      result.notes.push_back(
          {"columns-left-out",
           text("Left out ", listed(others), ": not the position. To use any, name it as in ",
                "--columns ", joined(options.columns, ","), ",", others[0], ".")});
    }
  }
  result.kept_columns = chosen_columns(result.file_columns, options);
}

template <class Scalar>
void read_vertices(ply_items& items, const ply_element& vertices, const std::string& label_name,
                   table& result) {
  const std::size_t label_column = label_name.empty() ? 0 : result.file_columns.find(label_name);
  std::vector<Scalar> kept;
  for (std::size_t i = 0; i < vertices.count; ++i) {
    const std::vector<double>& values = items.next(vertices);
    for (const std::size_t column : result.kept_columns)
      kept.push_back(static_cast<Scalar>(values[column]));
    if (!label_name.empty()) result.labels.push_back(shortest(values[label_column]));
  }
  result.numbers = number_matrix(array_of(std::move(kept), result.kept_columns.size()));
}

table read_ply(const file_bytes& file, const read_options& options) {
  const ply_header header = read_ply_header(file.view);
  const auto vertices = std::ranges::find(header.elements, "vertex", &ply_element::name);
  require(vertices != header.elements.end() && vertices->count > 0, "holds no vertices");
  table result;
  std::vector<number_type> types;
  for (const ply_property& property : vertices->properties) {
    if (property.length_type) continue;
    result.file_columns.names.push_back(property.name);
    types.push_back(property.type);
  }
  result.file_rows = vertices->count;
  result.file_columns.count = checked_columns(std::array{vertices->count, types.size()});
  choose_properties(options, result);

  ply_items items(file.view.substr(header.bytes), header);
  for (auto before = header.elements.begin(); before != vertices; ++before) {
    if (before->properties.empty()) continue;
    items.require_room(*before);
    for (std::size_t i = 0; i < before->count; ++i) items.next(*before);
  }
  items.require_room(*vertices);
  // Text may give more digits than the type that it declares, as maps' coordinates do.
  const bool fits_float =
      header.order &&
      std::ranges::all_of(result.kept_columns, [&](std::size_t i) { return types[i].fits_float; });
  const auto read = fits_float ? read_vertices<float> : read_vertices<double>;
  read(items, *vertices, options.labels, result);
  return result;
}

}  // namespace

bool is_ply(const file_bytes& file) {
  const std::string start = lower_case(trimmed(file.view.substr(0, signature_bytes)));
  return start.starts_with("ply") && contains(start, "format") &&
         trimmed(std::string_view(start).substr(0, next_line(start, 0))) == "ply";
}

file_part ply_part(const file_bytes& file) {
  return {.read = [file](const read_options& options, const run_options& /*run*/) {
    return read_ply(file, options);
  }};
}

}  // namespace graphdim::cli
