// Reads any bytes as the command would. GRAPHDIM_FUZZ_FORMAT keeps a run to one parser: npy, npz,
// safetensors, mtx, ply, gzip or table. The last byte of an input chooses the options.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "../packing.hpp"
#include "input.hpp"
#include "io/data_file.hpp"
#include "io/formats/compression.hpp"
#include "io/formats/matrix_market.hpp"
#include "io/formats/npy.hpp"
#include "io/formats/ply.hpp"
#include "io/formats/safetensors.hpp"
#include "io/formats/zip_archive.hpp"
#include "io/labels.hpp"

namespace graphdim::cli {
namespace {

/// A changed byte breaks a zip archive's checksum before it reaches our code. So "NAME\n" and a
/// .npy file, several times with "|MEMBER|" before each, stand for the archive of them.
std::string with_members_zipped(std::string_view bytes) {
  constexpr std::string_view mark = "|MEMBER|";
  std::vector<testing::zip_member> members;
  for (std::string_view rest = bytes; rest.starts_with(mark) && members.size() < 8;) {
    const std::string_view member = rest.substr(mark.size(), rest.find(mark, 1) - mark.size());
    rest.remove_prefix(mark.size() + member.size());
    const std::size_t end = member.find('\n');
    members.push_back({std::string(member.substr(0, end)), std::string(member.substr(end + 1))});
  }
  return members.empty() ? std::string(bytes) : testing::zipped(members);
}

std::string_view format_of(const file_bytes& file) {
  if (is_gzip(file)) return "gzip";
  if (is_npy(file)) return "npy";
  if (is_safetensors(file)) return "safetensors";
  if (is_zip(file)) return "npz";
  const file_bytes plain = without_byte_order_mark(file);
  return is_ply(plain) ? "ply" : is_matrix_market(plain) ? "mtx" : "table";
}

read_options options_from(std::uint8_t bits) {
  const auto flag = [&](unsigned bit) { return (bits >> bit & 1U) != 0; };
  read_options options{.skip_bad_rows = flag(0), .keep_row_names = true};
  if (flag(1)) options.transpose = true;
  options.is_distance_matrix = flag(2);
  if (flag(3)) options.stack_axis = flag(5) ? -1 : 0;
  if (flag(4)) options.header = flag(5);
  if (flag(6)) options.columns = {"2-"};
  if (flag(7)) options.labels = "1";
  return options;
}

void check_table(const table& input, bool may_hold_nan) {
  const number_matrix& numbers = input.numbers;
  for (const auto* list : {&input.row_names, &input.labels})
    if (!list->empty() && list->size() != numbers.rows()) std::abort();
  if (input.kept_columns.size() != numbers.columns() || numbers.rows() == 0) std::abort();
  for (std::size_t row = 0; row < std::min<std::size_t>(numbers.rows(), 10'000); ++row)
    if (numbers.find_bad_column(row) != numbers.columns() && !may_hold_nan) std::abort();
}

void read_every_way(const file_bytes& bytes, const read_options& options) {
  static const char* const wanted = std::getenv("GRAPHDIM_FUZZ_FORMAT");
  const std::string_view format = format_of(bytes);
  if (wanted != nullptr && format != wanted) return;
  if (format == "table") allowing_refusal([&] { read_text_labels(bytes.view, options.labels, 3); });
  if (format == "npy") allowing_refusal([&] { read_npy_strings(bytes); });
  const data_file file(bytes);
  const std::vector<std::string> clouds = file.clouds(options);
  for (const std::string& cloud : {clouds.front(), clouds.back()})
    check_table(file.read(cloud, options, {.threads = 1}),
                format != "table" && !options.skip_bad_rows);
}

}  // namespace
}  // namespace graphdim::cli

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace graphdim::cli;
  if (size == 0) return -1;
  const std::string zipped = with_members_zipped(as_view(data, size - 1));
  // A vector has no terminator or spare room that would hide a read past the end.
  const std::vector<char> bytes(zipped.begin(), zipped.end());
  allowing_refusal(
      [&] { read_every_way({{bytes.data(), bytes.size()}}, options_from(data[size - 1])); });
  return 0;
}
