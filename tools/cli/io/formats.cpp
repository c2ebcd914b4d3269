#include "io/formats.hpp"

#include "io/npy.hpp"
#include "io/text_table.hpp"

namespace graphdim::cli {

std::vector<file_part> parts_of(file_bytes file, const std::string& /*path*/) {
  if (is_npy(file)) return {npy_part("", file, [file] { return file; })};
  return {text_part(as_text(std::move(file)))};
}

}  // namespace graphdim::cli
