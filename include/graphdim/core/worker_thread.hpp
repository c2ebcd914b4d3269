#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <utility>

#if defined(__linux__) && !defined(__ANDROID__)
#include <pthread.h>
#include <sched.h>
#define GRAPHDIM_MOVES_THREADS
#endif

namespace graphdim::detail {

/// A thread that is joined when it goes. Linux may queue a new thread behind its creator for longer
/// than a short loop lasts, so it is sent to another core, and fetched back if that one is busy.
class worker_thread {
 public:
  explicit worker_thread(std::function<void()> work)
      : thread_([this, task = std::move(work)] {
          has_started_ = true;
          task();
        }) {
    if (!has_started_) move_to(core::other);
  }

  ~worker_thread() {
    if (!has_started_) move_to(core::own);
    thread_.join();
  }

 private:
  enum class core { own, other };

  /// Only a nudge: the thread stays free to run on any core that its creator may.
  void move_to([[maybe_unused]] core where) {
#ifdef GRAPHDIM_MOVES_THREADS
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t chosen;
    CPU_ZERO(&chosen);
    CPU_SET(static_cast<unsigned>(sched_getcpu()), &chosen);
    if (where == core::other) CPU_XOR(&chosen, &chosen, &allowed);
    if (pthread_setaffinity_np(thread_.native_handle(), sizeof chosen, &chosen) == 0)
      pthread_setaffinity_np(thread_.native_handle(), sizeof allowed, &allowed);
#endif
  }

  std::atomic<bool> has_started_ = false;
  std::thread thread_;
};

}  // namespace graphdim::detail
