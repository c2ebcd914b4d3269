#include <exception>

#include "arguments.hpp"
#include "io/output_file.hpp"
#include "io/words.hpp"
#include "show/terminal.hpp"

int main(int argc, char** argv) {
  using namespace graphdim::cli;
  remove_drafts_on_interrupt();
  try {
    request asked;
    const command chosen = parse_arguments(argc, argv, asked);
    return chosen != nullptr ? chosen(asked) : 0;
  } catch (const usage_error& failure) {
    tell_user(failure.what());
    return 2;
  } catch (const graphdim::option_error& failure) {
    tell_user(failure.what());
    return 2;
  } catch (const std::exception& failure) {
    tell_user(message_of(failure));
    return 1;
  }
}
