#include <cstdlib>

#include "input.hpp"
#include "io/npy.hpp"

// The last byte chooses the options.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace graphdim::cli;
  if (size == 0) return -1;
  const auto flag = [&](unsigned bit) { return (data[size - 1] >> bit & 1U) != 0; };
  const file_bytes file{as_view(data, size - 1)};
  read_options options{.skip_bad_rows = flag(0), .keep_row_names = true, .transpose = flag(2)};
  if (flag(4)) options.header = flag(5);
  if (flag(6)) options.columns = {"2-,x*"};
  if (flag(7) && !options.transpose) options.labels = "1";
  allowing_refusal([&] {
    const table input = read_table(file, options, {.threads = 1});
    if (!touch_every_value(input) && !is_npy(file)) std::abort();  // text never lets NaN through
    for (const auto* list : {&input.row_names, &input.labels})
      if (!list->empty() && list->size() != input.numbers.rows()) std::abort();
  });
  return 0;
}
