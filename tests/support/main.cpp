#define CATCH_CONFIG_RUNNER
#include <iostream>
#include <map>

#include "support/catch.hpp"

namespace {

/// The reason for each skipped case, by its name.
std::map<std::string, std::string> skipped;

}  // namespace

void support::skip(const std::string& reason) {
  skipped.emplace(Catch::getResultCapture().getCurrentTestName(), reason);
#ifdef SKIP  // Catch2 2 has no skips of its own.
  SKIP(reason);
#endif
}

int main(int argc, char** argv) {
  Catch::Session session;
#ifdef SKIP
  session.configData().allowZeroTests = true;  // or a run of skips alone would fail
#endif
  const int status = session.run(argc, argv);
  for (const auto& [name, reason] : skipped)
    std::cout << "SKIPPED: " << name << ": " << reason << '\n';
  constexpr int skip_status = 77;
  if (status != 0) return 1;  // Catch2 2 returns the number of failures, which may be 77.
  return skipped.empty() ? 0 : skip_status;
}
