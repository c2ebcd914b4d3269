#include "io/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <graphdim/core/index.hpp>
#include <limits>
#include <memory>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

struct npy_layout {
  std::string_view type;  ///< Without the byte order, such as "f4".
  bool swapped = false;
  bool column_major = false;
  std::vector<std::size_t> shape;
  std::string_view values;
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
  std::vector<std::size_t> shape;
  for (std::string_view rest = trimmed(tuple.substr(1, close - 1)); !rest.empty();) {
    std::string_view digits = trimmed(rest.substr(0, rest.find(',')));
    if (digits.ends_with('L')) digits.remove_suffix(1);  // as Python 2 wrote it

    const auto parsed =
        std::from_chars(digits.data(), digits.data() + digits.size(), shape.emplace_back());
    require(parsed.ec == std::errc() && parsed.ptr == digits.data() + digits.size() &&
                shape.size() <= 64,
            "has the impossible shape ", in_quotes(tuple.substr(0, close + 1)));
    rest = trimmed(rest.substr(std::min(rest.find(','), rest.size() - 1) + 1));
  }
  return shape;
}

npy_layout parse_npy_header(std::string_view bytes) {
  require(bytes.size() >= 12, "is cut short inside its .npy header");
  const int version = static_cast<unsigned char>(bytes[6]);
  require(version >= 1 && version <= 3, "is .npy version ", version, "; 1 to 3 can be read");
  const std::size_t start = version == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t i = start; i-- > 8;)
    length = length * 256 + static_cast<unsigned char>(bytes[i]);
  require(length <= max_npy_header, "has a .npy header of ", counted(length, "byte"),
          "; the limit is ", grouped(max_npy_header));
  require(start + length <= bytes.size(), "is cut short inside its .npy header");
  const std::string_view header = bytes.substr(start, length);

  npy_layout layout;
  std::string_view type = header_entry(header, "descr");
  require(!type.starts_with('['),
          "holds a structured array; save the numbers alone, for example through "
          "numpy.lib.recfunctions.structured_to_unstructured");
  require(type.size() > 2, "has a damaged .npy header");
  type = type.substr(1, type.find(type[0], 1) - 1);
  if (type.find_first_of("<>|=") == 0) {
    layout.swapped = (type[0] == '<' || type[0] == '>') && type[0] != native_order;
    type.remove_prefix(1);
  }
  require(!type.starts_with('O'),
          "holds Python objects, which are never loaded; save numbers, as in "
          "numpy.save(path, numpy.stack(rows).astype(float))");
  layout.type = type;
  const std::string_view order = header_entry(header, "fortran_order");
  layout.column_major = order.starts_with("True");
  require(layout.column_major || order.starts_with("False"), "has a damaged .npy storage order");
  layout.shape = parse_shape(header_entry(header, "shape"));
  layout.values = bytes.substr(start + length);
  return layout;
}

/// Checks the shape against the limits and the file's size, and returns the values in a row.
std::size_t checked_columns(const npy_layout& layout, std::size_t item_size) {
  require(!layout.shape.empty(), "holds a single number, not an array of points");
  const std::size_t rows = layout.shape[0];
  require(std::ranges::count(layout.shape, 0U) == 0, "holds an array without values");
  require(rows <= max_rows, "claims ", grouped(rows), " rows; the limit is ", grouped(max_rows));
  std::size_t columns = 1;
  for (std::size_t i = 1; i < layout.shape.size(); ++i) {
    require(layout.shape[i] <= max_columns / columns, "claims more columns than the limit of ",
            grouped(max_columns));
    columns *= layout.shape[i];
  }
  const std::size_t held = layout.values.size() / item_size;
  require(held >= rows * columns, "is cut short: its header claims ", counted(rows, "row"), " of ",
          counted(columns, "value"), ", but the file holds ", counted(held / columns, "row"));
  require(!layout.values.substr(rows * columns * item_size).starts_with("\x93NUMPY"),
          "holds several arrays, one after another; save each to a file of its own");
  return columns;
}

struct half_float {
  std::uint16_t bits;

  explicit operator double() const {
    // Placed in a float's fields, the bits stand for the value times 2^-112, subnormals included.
    const auto magnitude = static_cast<std::uint32_t>(bits & 0x7FFFU);
    const float value = magnitude < 0x7C00U    ? std::bit_cast<float>(magnitude << 13U) * 0x1p112F
                        : magnitude == 0x7C00U ? std::numeric_limits<float>::infinity()
                                               : std::numeric_limits<float>::quiet_NaN();
    return (bits & 0x8000U) != 0 ? -value : value;
  }
};

template <class Stored>
double load_swapped(const char* bytes) {
  std::array<char, sizeof(Stored)> reversed{};
  std::reverse_copy(bytes, bytes + sizeof(Stored), reversed.begin());
  return load_native<Stored>(reversed.data());
}

struct number_type {
  char kind;
  std::size_t size;
  double (*native)(const char*);
  double (*swapped)(const char*);
};

template <class Stored>
constexpr number_type type_of(char kind) {
  return {kind, sizeof(Stored), load_native<Stored>, load_swapped<Stored>};
}

number_type find_number_type(std::string_view name) {
  static constexpr std::array types{
      type_of<half_float>('f'),    type_of<float>('f'),         type_of<double>('f'),
      type_of<long double>('f'),   type_of<std::int8_t>('i'),   type_of<std::int16_t>('i'),
      type_of<std::int32_t>('i'),  type_of<std::int64_t>('i'),  type_of<std::uint8_t>('u'),
      type_of<std::uint16_t>('u'), type_of<std::uint32_t>('u'), type_of<std::uint64_t>('u'),
      type_of<std::uint8_t>('b')};
  for (const number_type& type : types)
    if (name == type.kind + std::to_string(type.size)) return type;
  require(!name.starts_with('c'),
          "holds complex numbers; save the real and imaginary parts as columns");
  fail("holds values of type ", in_quotes(name), ", not real numbers; convert them with astype");
}

/// In column-major order the last axis has the longest stride.
std::vector<std::size_t> flattened_offsets(const npy_layout& layout, std::size_t item_size) {
  std::vector<std::size_t> offsets{0};
  std::size_t stride = item_size;
  for (std::size_t i = 1; i < layout.shape.size(); ++i) {
    stride *= layout.shape[i - 1];
    std::vector<std::size_t> longer;
    for (const std::size_t offset : offsets)
      for (std::size_t j = 0; j < layout.shape[i]; ++j) longer.push_back(offset + j * stride);
    offsets = std::move(longer);
  }
  return offsets;
}

/// NumPy stores 'U' strings as UTF-32.
std::string utf8_label(std::string_view item, bool swapped) {
  std::string label;
  for (std::size_t i = 0; i < item.size(); i += 4) {
    const auto load = swapped ? load_swapped<std::uint32_t> : load_native<std::uint32_t>;
    const auto code = static_cast<std::uint32_t>(load(item.data() + i));
    const unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    label += static_cast<char>((trailing > 0 ? 0xFF80U >> trailing : 0) | code >> (6 * trailing));
    for (unsigned j = trailing; j-- > 0;) label += static_cast<char>(0x80U | (code >> 6 * j & 63U));
  }
  return label;
}

}  // namespace

array read_npy(const file_bytes& file) {
  const npy_layout layout = parse_npy_header(file.view);
  const number_type type = find_number_type(layout.type);
  const std::size_t columns = checked_columns(layout, type.size);
  const std::size_t rows = layout.shape[0];
  array values{.data = std::to_address(layout.values.begin()),
               .load = layout.swapped ? type.swapped : type.native,
               .fits_float = type.size <= (type.kind == 'f' ? 4U : 2U),
               .rows = {rows, columns * type.size},
               .columns = {columns, type.size},
               .owner = file.owner};
  if (layout.column_major) {
    values.rows.stride = type.size;
    values.columns.stride = rows * type.size;
    if (layout.shape.size() > 2) values.columns.offsets = flattened_offsets(layout, type.size);
  }
  return values;
}

std::vector<std::string> read_npy_labels(const file_bytes& file) {
  const npy_layout layout = parse_npy_header(file.view);
  std::vector<std::string> labels;
  if (layout.type.find_first_of("US") != 0) {
    const array numbers = read_npy(file);
    require(numbers.columns.size == 1, "holds several columns, not one label a row");
    for (std::size_t i = 0; i < numbers.rows.size; ++i) labels.push_back(shortest(numbers(i, 0)));
    return labels;
  }
  std::uint16_t letters = 0;
  std::from_chars(layout.type.data() + 1, layout.type.data() + layout.type.size(), letters);
  require(letters > 0, "holds strings of an impossible length");
  const bool wide = layout.type[0] == 'U';
  const std::size_t size = std::size_t{letters} * (wide ? 4 : 1);
  require(checked_columns(layout, size) == 1, "holds several columns, not one label a row");
  for (std::size_t i = 0; i < layout.shape[0]; ++i) {
    const std::string_view item = layout.values.substr(i * size, size);
    const std::string padded = wide ? utf8_label(item, layout.swapped) : std::string(item);
    labels.push_back(padded.substr(0, padded.find('\0')));
  }
  return labels;
}

std::string npy_header(std::string_view type, const std::vector<std::size_t>& shape) {
  std::string header =
      text("{'descr': '", native_order, type, "', 'fortran_order': False, 'shape': (");
  for (const std::size_t size : shape) header += text(size, ", ");
  header += "), }";
  header.append(63 - (header.size() + 10) % 64, ' ').append("\n");  // values start at 64 bytes
  return text("\x93NUMPY\x01", '\0', static_cast<char>(header.size() % 256),
              static_cast<char>(header.size() / 256), header);
}

}  // namespace graphdim::cli
