#include "io/formats/formats.hpp"

#include <algorithm>
#include <memory>

#include "io/formats/compression.hpp"
#include "io/formats/foreign.hpp"
#include "io/formats/matrix_market.hpp"
#include "io/formats/npy.hpp"
#include "io/formats/npz.hpp"
#include "io/formats/ply.hpp"
#include "io/formats/safetensors.hpp"
#include "io/text/text_table.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

std::vector<file_part> in_natural_order(std::vector<file_part> parts) {
  std::ranges::sort(parts, [](const file_part& a, const file_part& b) {
    if (wording::compare_names(b.name, a.name).precedes) return false;
    return wording::compare_names(a.name, b.name).precedes || a.name < b.name;  // as 01 and 1
  });
  const auto twin = std::ranges::adjacent_find(parts, {}, &file_part::name);
  if (twin != parts.end()) fail("holds two arrays named ", in_quotes(twin->name));
  return parts;
}

/// Without its first line, a file of these formats would pass for a table of other numbers.
void refuse_missing_signature(std::string_view bytes, const std::string& path) {
  const std::string start = lower_case(bytes.substr(0, signature_bytes));
  const std::string name = lower_case(path);
  require(
      !contains(start, "%matrixmarket") && !name.ends_with(".mtx") && !name.ends_with(".mtx.gz"),
      "looks like Matrix Market, but does not begin with the banner '%%MatrixMarket'");
  require(!contains(start, "end_header"), "looks like PLY, but does not begin with the line 'ply'");
}

}  // namespace

std::vector<file_part> parts_of(const file_bytes& stored, const std::string& path) {
  const file_bytes file = without_gzip(stored);
  require(!file.view.empty(), "is empty");
  if (is_npy(file)) return {npy_part("", file, [file] { return file_bytes(file); })};
  if (is_safetensors(file)) return in_natural_order(safetensors_parts(file));
  if (is_zip(file)) {
    const auto archive = std::make_shared<zip_archive>(file);
    std::vector<file_part> parts = npz_parts(archive);
    if (parts.empty()) refuse_foreign_zip(archive->names(), path);
    return in_natural_order(std::move(parts));
  }

  const file_bytes plain = without_byte_order_mark(file);
  if (is_ply(plain)) return {ply_part(plain)};
  if (is_matrix_market(plain)) return {matrix_market_part(plain, path)};
  refuse_foreign_format(plain.view, path);
  require(looks_like_text(plain.view),
          "holds NUL bytes, so it is no table in UTF-8, nor is it in a binary format that is read: "
          ".npy, .npz, .safetensors or PLY");
  refuse_missing_signature(plain.view, path);
  return {text_part(plain)};
}

}  // namespace graphdim::cli
