#include "io/formats/npy.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::size_t short_preamble = 10;  // version 1 gives the length in 2 bytes, not 4

struct npy_layout {
  /// NumPy's letter, such as 'f', or '[' for a structured type.
  char kind = 0;
  std::string_view type;  ///< The letter and the size, such as "f4".
  std::endian order = std::endian::native;
  bool is_column_major = false;
  std::vector<std::size_t> shape;
  file_bytes values;

  bool holds_strings() const { return kind == 'U' || kind == 'S'; }
  /// In bytes, or in letters for 'U'.
  std::size_t item_size() const { return parse_count(type.substr(1)).value_or(0); }
};

/// What follows `'key':` in the header, which is a Python dictionary.
std::string_view header_entry(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  require(colon != std::string_view::npos, "has a damaged .npy header, without '", key, "'");
  return trimmed(header.substr(colon + 1));
}

std::vector<std::size_t> parse_shape(std::string_view tuple) {
  const std::size_t close = tuple.find(')');
  require(tuple.starts_with('(') && close != std::string_view::npos, "has a damaged .npy shape");
  std::vector<std::string_view> items = split(tuple.substr(1, close - 1), ',');
  if (trimmed(items.back()).empty()) items.pop_back();
  std::vector<std::size_t> shape;
  for (const std::string_view item : items) {
    std::string_view digits = trimmed(item);
    if (digits.ends_with('L')) digits.remove_suffix(1);  // as Python 2 wrote it
    const auto size = parse_count(digits);
    require(size && shape.size() < max_axes, "has the impossible shape ",
            in_quotes(tuple.substr(0, close + 1)));
    shape.push_back(*size);
  }
  return shape;
}

void parse_type(std::string_view entry, npy_layout& layout) {
  require(entry.size() > 2, "has a damaged .npy header");
  std::string_view type =
      entry.starts_with('[') ? "[" : entry.substr(1, entry.find(entry[0], 1) - 1);
  if (type.starts_with('<')) layout.order = std::endian::little;
  if (type.starts_with('>')) layout.order = std::endian::big;
  if (type.find_first_of("<>|=") == 0) type.remove_prefix(1);
  require(!type.empty(), "has a damaged .npy header");
  layout.type = type;
  layout.kind = type[0];
}

/// The file begins with 6 bytes of signature, 2 of version, and the header's length.
npy_layout parse_npy_header(const file_bytes& file) {
  const std::string_view bytes = file.view;
  require(bytes.size() >= max_npy_preamble, "is cut short inside its .npy header");
  require(is_npy(file), "holds a .npy file without its signature");
  const int version = static_cast<unsigned char>(bytes[6]);
  require(version >= 1 && version <= 3, "is .npy version ", version, "; 1 to 3 can be read");
  const std::size_t start = version == 1 ? short_preamble : max_npy_preamble;
  const std::size_t length = little_endian(bytes.substr(8, start - 8));
  require(length <= max_npy_header, "has a .npy header of ", counted(length, "byte"),
          "; the limit is ", grouped(max_npy_header));
  require(start + length <= bytes.size(), "is cut short inside its .npy header");
  const std::string_view header = bytes.substr(start, length);

  npy_layout layout;
  parse_type(header_entry(header, "descr"), layout);
  // A structured type may have a field of any name, so the other keys are sought after it.
  const std::string_view rest = layout.kind == '[' ? header.substr(header.rfind(']') + 1) : header;
  const std::string_view order = header_entry(rest, "fortran_order");
  layout.is_column_major = order.starts_with("True");
  require(layout.is_column_major || order.starts_with("False"), "has a damaged .npy storage order");
  layout.shape = parse_shape(header_entry(rest, "shape"));
  layout.values = file.after(start + length);
  return layout;
}

std::optional<number_type> number_type_of(const npy_layout& layout) {
  if (layout.kind != 'f' && layout.kind != 'i' && layout.kind != 'u' && layout.kind != 'b')
    return std::nullopt;
  const number_kind kind = layout.kind == 'f'   ? number_kind::real
                           : layout.kind == 'i' ? number_kind::signed_integer
                                                : number_kind::unsigned_integer;
  return find_number_type(kind, layout.item_size(), layout.order);
}

[[noreturn]] void refuse_type(const npy_layout& layout) {
  require(layout.kind != '[',
          "holds a structured array; save the numbers alone, for example through "
          "numpy.lib.recfunctions.structured_to_unstructured");
  require(layout.kind != 'O',
          "holds Python objects, which are never loaded; save numbers, as in "
          "numpy.save(path, numpy.stack(rows).astype(float)), or labels with astype(str)");
  require(layout.kind != 'c',
          "holds complex numbers; save the real and imaginary parts as columns");
  fail("holds values of type ", in_quotes(layout.type),
       ", not real numbers; convert them with astype");
}

}  // namespace

tensor read_npy(const file_bytes& file) {
  const npy_layout layout = parse_npy_header(file);
  const auto type = number_type_of(layout);
  if (!type) refuse_type(layout);
  tensor values(layout.values, *type, layout.shape, layout.is_column_major);
  require(!is_npy(layout.values.after(values.size_in_bytes())),
          "holds several arrays, one after another; save them with numpy.savez");
  return values;
}

std::vector<std::string> read_npy_strings(const file_bytes& file) {
  npy_layout layout = parse_npy_header(file);
  require(layout.holds_strings(), "holds values of type ", in_quotes(layout.type), ", not strings");
  const std::size_t letters = layout.item_size();
  require(letters > 0 && letters <= UINT16_MAX, "holds strings of an impossible length");
  if (layout.shape.empty()) layout.shape = {1};
  const bool is_wide = layout.kind == 'U';
  const std::size_t size = letters * (is_wide ? sizeof(char32_t) : 1);
  const array items = tensor(layout.values, {.size = size}, layout.shape).flattened();
  require(items.columns.size == 1, "holds several columns, not one label a row");

  std::string_view all = layout.values.view.substr(0, items.rows.size * size);
  std::vector<std::string> strings;
  text_decoder decoder(layout.order == std::endian::big ? "UTF-32BE" : "UTF-32LE");
  for (; !all.empty(); all.remove_prefix(size)) {
    const std::string_view item = all.substr(0, size);
    const std::string padded = is_wide ? decoder.to_utf8(item) : std::string(item);
    strings.push_back(padded.substr(0, padded.find('\0')));
  }
  return strings;
}

file_part npy_part(std::string name, const file_bytes& start,
                   const std::function<file_bytes()>& load) {
  const npy_layout layout = parse_npy_header(start);
  file_part part = array_part(std::move(name), layout.shape, [load] { return read_npy(load()); });
  if (!layout.holds_strings()) return part;
  part.is_cloud = false;
  part.read_labels = [load](const std::string& /*column*/, std::size_t /*rows*/) {
    return label_list{read_npy_strings(load())};
  };
  return part;
}

std::string npy_header(std::string_view type, const std::vector<std::size_t>& shape) {
  constexpr std::size_t alignment = 64;  // of the values, as NumPy writes them
  std::string header = text("{'descr': '", std::endian::native == std::endian::little ? '<' : '>',
                            type, "', 'fortran_order': False, 'shape': (");
  for (const std::size_t size : shape) header += text(size, ", ");
  header += "), }";
  header.append(alignment - 1 - (header.size() + short_preamble) % alignment, ' ').append("\n");
  return text("\x93NUMPY\x01", '\0', static_cast<char>(header.size() % 256),
              static_cast<char>(header.size() / 256), header);
}

}  // namespace graphdim::cli
