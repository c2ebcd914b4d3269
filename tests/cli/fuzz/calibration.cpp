#include <cstdlib>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <optional>
#include <sstream>
#include <string>

#include "input.hpp"

// Whatever loads must be saved and loaded again unchanged.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace graphdim;
  std::istringstream given{std::string(cli::as_view(data, size))};
  std::optional<calibration> table;
  cli::allowing_refusal([&] { table = load_calibration(given); });
  if (!table) return 0;
  std::stringstream saved;
  save_calibration(saved, *table);
  if (load_calibration(saved) != *table) std::abort();
  return 0;
}
