#include <graphdim/core/parallel.hpp>

int main() {
  int visits[2] = {};
  graphdim::parallel_for(2, 1, {.threads = 2}, "", [&](std::size_t i) { ++visits[i]; });
  return visits[0] == 1 && visits[1] == 1 ? 0 : 1;
}
