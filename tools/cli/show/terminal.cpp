#include "show/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iomanip>
#include <new>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

using namespace std::chrono_literals;

const bool is_watched = isatty(STDERR_FILENO) == 1;
std::chrono::steady_clock::time_point next_drawing = std::chrono::steady_clock::now() + 500ms;
bool is_drawn = false;

}  // namespace

void tell_user(std::string_view message) {
  clear_progress();
  std::fputs(text("graphdim: ", printable(message), "\n").c_str(), stderr);
}

std::string message_of(const std::exception& failure) {
  return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ? "not enough memory"
                                                                  : failure.what();
}

bool show_progress(std::string_view subject, const progress& state) {
  if (!is_watched || std::chrono::steady_clock::now() < next_drawing) return true;
  next_drawing = std::chrono::steady_clock::now() + 100ms;
  constexpr std::size_t cells = 20;
  const double fraction = std::clamp(state.fraction, 0.0, 1.0);
  const auto filled = static_cast<std::size_t>(fraction * cells);
  const std::string line =
      text("[", std::string(filled, '#'), std::string(cells - filled, '.'), "] ", std::setw(3),
           static_cast<int>(100 * fraction), "% ", state.stage, "  ", printable(subject));
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t width = window.ws_col > 0 ? window.ws_col : 80U;  // a wrapped line would stay
  std::fputs(text("\r", line.substr(0, width - 1), "\x1B[K").c_str(), stderr);
  is_drawn = true;
  return true;
}

void clear_progress() {
  if (is_drawn) std::fputs("\r\x1B[K", stderr);
  is_drawn = false;
}

}  // namespace graphdim::cli
