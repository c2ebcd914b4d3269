#include "io/formats/safetensors.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <tuple>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::size_t length_bytes = 8;

number_type safetensors_type(const std::string& name) {
  using enum number_kind;
  constexpr std::array<std::tuple<std::string_view, number_kind, std::size_t>, 13> types{{
      {"F64", real, 8},
      {"F32", real, 4},
      {"F16", real, 2},
      {"BF16", brain_float, 2},
      {"I64", signed_integer, 8},
      {"I32", signed_integer, 4},
      {"I16", signed_integer, 2},
      {"I8", signed_integer, 1},
      {"U64", unsigned_integer, 8},
      {"U32", unsigned_integer, 4},
      {"U16", unsigned_integer, 2},
      {"U8", unsigned_integer, 1},
      {"BOOL", unsigned_integer, 1},
  }};
  for (const auto& [known, kind, size] : types)
    if (name == known) return *find_number_type(kind, size, std::endian::little);
  fail("holds values of type ", in_quotes(name), "; convert them with tensor.float()");
}

std::vector<std::size_t> counts_in(const nlohmann::json& entry, const char* key) {
  const auto list = entry.find(key);
  require(list != entry.end() && list->is_array() && list->size() <= max_axes,
          "has a damaged safetensors header, without '", key, "'");
  std::vector<std::size_t> counts;
  for (const nlohmann::json& count : *list) {
    require(count.is_number_unsigned(), "has a damaged safetensors header, in '", key, "'");
    counts.push_back(count.get<std::size_t>());
  }
  return counts;
}

file_part tensor_part(const std::string& name, const nlohmann::json& entry, const file_bytes& all) {
  const auto type = entry.find("dtype");
  require(type != entry.end() && type->is_string(),
          "has a damaged safetensors header, without 'dtype'");
  const std::vector<std::size_t> shape = counts_in(entry, "shape");
  const std::vector<std::size_t> ends = counts_in(entry, "data_offsets");
  require(ends.size() == 2 && ends[0] <= ends[1], "has a damaged safetensors header");
  require(ends[1] <= all.view.size(), "is cut short inside the tensor ", in_quotes(name));
  file_bytes values = all.after(ends[0]);
  values.view = values.view.substr(0, ends[1] - ends[0]);
  return array_part(name, shape, [values, shape, type_name = type->get<std::string>()] {
    tensor result(values, safetensors_type(type_name), shape);
    require(result.size_in_bytes() == values.view.size(), "has more bytes than its shape needs");
    return result;
  });
}

}  // namespace

bool is_safetensors(const file_bytes& file) {
  // The top byte of the length is zero, which it never is in text.
  return file.view.size() > length_bytes && file.view[length_bytes - 1] == '\0' &&
         file.view[length_bytes - 2] == '\0' && file.view[length_bytes] == '{';
}

std::vector<file_part> safetensors_parts(const file_bytes& file) {
  const std::size_t length = little_endian(file.view.substr(0, length_bytes));
  require(length <= max_safetensors_header, "has a safetensors header of ", counted(length, "byte"),
          "; the limit is ", grouped(max_safetensors_header));
  require(length_bytes + length <= file.view.size(), "is cut short inside its safetensors header");
  const std::string_view json = file.view.substr(length_bytes, length);
  // A bracket is one byte in the file and about 64 in memory. A tensor needs three.
  constexpr std::ptrdiff_t most_brackets = 1'000'000;
  require(std::ranges::count_if(json, [](char c) { return c == '[' || c == '{'; }) <= most_brackets,
          "has a safetensors header with more than ", grouped(most_brackets), " lists and objects");
  const auto header = nlohmann::json::parse(json, nullptr,
                                            /*allow_exceptions=*/false);
  require(header.is_object(), "has a safetensors header that is not valid JSON");
  std::vector<file_part> parts;
  for (auto entry = header.begin(); entry != header.end(); ++entry) {
    if (entry.key() == "__metadata__") continue;
    require(!entry.key().empty(), "holds a tensor without a name");
    parts.push_back(tensor_part(entry.key(), entry.value(), file.after(length_bytes + length)));
  }
  require(!parts.empty(), "holds no tensors");
  return parts;
}

}  // namespace graphdim::cli
