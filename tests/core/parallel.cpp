#include <atomic>
#include <graphdim/core/parallel.hpp>
#include <thread>
#include <vector>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("a parallel loop visits each index once") {
  const int threads = GENERATE(1, 2, 7);
  const std::size_t count = GENERATE(0U, 1U, 1000U);
  std::vector<int> visits(count);
  parallel_for(count, 7, {.threads = threads}, "", [&](std::size_t i) { ++visits[i]; });
  CHECK(visits == std::vector<int>(count, 1));
}

TEST_CASE("a parallel loop throws the exception of its first failing chunk") {
  const auto fail_from_40 = [](std::size_t i) { detail::require(i < 40, "item ", i); };
  CHECK_THROWS_WITH(parallel_for(1000, 3, {.threads = GENERATE(1, 4)}, "", fail_from_40),
                    "item 40");
}

TEST_CASE("the callback runs on the calling thread and can cancel") {
  const auto caller = std::this_thread::get_id();
  std::atomic<bool> elsewhere = false;
  const run_options run{.threads = 3, .on_progress = [&](const progress& done) {
                          if (std::this_thread::get_id() != caller) elsewhere = true;
                          return done.fraction < 0.5;
                        }};
  CHECK_THROWS_AS(parallel_for(1000, 1, run, "", [](std::size_t) {}), cancelled);
  CHECK_FALSE(elsewhere);
}

TEST_CASE("a negative thread count and an empty grain are bad options") {
  CHECK_THROWS_WITH(thread_count({.threads = -1}), says("threads is -1"));
  CHECK_THROWS_AS(thread_count({.threads = -1}), option_error);
  CHECK_THROWS_AS(parallel_for(5, 0, {}, "", [](std::size_t) {}), option_error);
}
