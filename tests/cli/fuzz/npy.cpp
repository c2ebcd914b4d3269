#include "io/npy.hpp"

#include "input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace graphdim::cli;
  const file_bytes file{as_view(data, size)};
  if (!is_npy(file)) return -1;
  allowing_refusal([&] { touch_every_value(read_table(file, {.transpose = size % 2 == 0})); });
  allowing_refusal([&] { read_npy_labels(file); });
  return 0;
}
