#include <chrono>
#include <cstdint>
#include <graphdim/core/version.hpp>

#include "binding.hpp"

namespace graphdim::python {

settings settings_of(const nb::dict& options) {
  settings given;
  for (const auto [key, value] : options) {
    const auto name = nb::cast<std::string>(key);
    option_variant held;
    if (!nb::try_cast(value, held)) {
      throw option_error(wording::text(name, " takes a number, a word, a flag or a list of numbers",
                                       ", not ", wording::in_quotes(nb::repr(value).c_str())));
    }
    given[name] = held;
  }
  return given;
}

nb::dict dict_of(const option_list& options) {
  nb::dict listed;
  for (const auto& [name, value] : options)
    listed[name.c_str()] = static_cast<const option_variant&>(value);
  return listed;
}

run_options run_options_of(nb::handle run) {
  using clock = std::chrono::steady_clock;
  // To take the GIL can mean a wait of 5 ms for another thread, so a short call never does.
  constexpr std::chrono::milliseconds pause(100);
  const auto poll = [run, pause, next = clock::now() + pause](const progress& state) mutable {
    if (clock::now() < next) return true;
    const nb::gil_scoped_acquire held;
    if (!held) return false;  // the interpreter is shutting down
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    run.attr("report")(state.stage, state.fraction);
    next = clock::now() + pause;
    return true;
  };
  return {.threads = nb::cast<int>(run.attr("threads")),
          .seed = nb::cast<std::uint64_t>(run.attr("seed")),
          .on_progress = poll};
}

}  // namespace graphdim::python

NB_MODULE(_core, core) {
  using namespace graphdim;
  using namespace graphdim::python;
  core.attr("version") = version;

  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    const auto raise = [](const char* type, const error& failure) {
      PyErr_SetString(nb::module_::import_("graphdim._errors").attr(type).ptr(), failure.what());
    };
    try {
      std::rethrow_exception(thrown);
    } catch (const out_of_memory& failure) {
      PyErr_SetString(PyExc_MemoryError, failure.what());
    } catch (const option_error& failure) {
      raise("OptionError", failure);
    } catch (const unsupported_input& failure) {
      raise("UnsupportedInput", failure);
    } catch (const error& failure) {
      raise("DataError", failure);
    }
  });

  bind_points(core);
  bind_simulation(core);
  bind_spectrum(core);
  bind_estimates(core);
  bind_graphs(core);
  bind_neighborhoods(core);
}
