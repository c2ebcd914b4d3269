#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "cli/workspace.hpp"

namespace graphdim::cli::testing {
namespace {

TEST_CASE("an output never replaces an input, under any name") {
  const workspace here;
  const std::string content = written(random_values(60, 2));
  here.save("a.csv", content);
  here.save("labels.txt", "x\n");
  here.run("ln -s a.csv soft.csv; ln a.csv hard.csv; mkdir g; cp a.csv g/distances.npy");
  for (const char* arguments :
       {"estimate a.csv -o a.csv", "local a.csv -o ./soft.csv", "scales a.csv -o hard.csv",
        "report - -o a.csv <a.csv", "estimate a.csv --group-by labels.txt -o labels.txt",
        "graph g/distances.npy -o g"})
    CHECK_THAT(here.refusal(2, text("graphdim ", arguments)), says("would replace an input"));
  CHECK(here.load("a.csv") == content);
  CHECK(here.run("ls -A g").out == "distances.npy\n");
}

TEST_CASE("a failure leaves the old output and no stray file") {
  const workspace here;
  here.save("old.csv", "kept");
  CHECK_THAT(here.refusal(1, "graphdim estimate none.npy -o old.csv"), says("none.npy"));
  CHECK_THAT(here.refusal(1, "ulimit -f 2; graphdim sample cube-3 -o old.csv"),
             says("cannot write old.csv"));
  CHECK_THAT(here.refusal(1, "graphdim sample cube-3 -o none/a.csv"), says("cannot write"));
  CHECK(here.load("old.csv") == "kept");
  CHECK(here.names() == std::set<std::string>{"old.csv"});
}

TEST_CASE("an output is written through a link and keeps its permissions") {
  const workspace here;
  here.run(
      "touch real.csv; chmod 640 real.csv; ln -s real.csv link.csv; graphdim sample cube-2 -o "
      "link.csv");
  CHECK(here.load_values("real.csv").size() == 1000);
  CHECK(std::filesystem::status(here.path("real.csv")).permissions() ==
        std::filesystem::perms(0640));
}

TEST_CASE("a terminal shows progress, and Ctrl-C ends the work without a trace") {
  const workspace here;
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ptsname(terminal), O_WRONLY | O_NOCTTY,
                                   0);
  std::array<std::string, 7> words{GRAPHDIM_COMMAND,      "calibrate", "--repeats=100000",
                                   "--threads=1",         "-n300",     "-o",
                                   here.path("table.txt")};
  std::array<char*, 8> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  std::signal(SIGINT, SIG_DFL);  // a background job ignores it, and the command would too
  pid_t child = 0;
  REQUIRE(posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), nullptr) == 0);
  posix_spawn_file_actions_destroy(&actions);

  std::string shown;
  for (char letter = 0; !shown.ends_with("calibrating") && ::read(terminal, &letter, 1) == 1;)
    shown += letter;
  CHECK_THAT(shown, says("\r[") && says("% calibrating"));
  kill(child, SIGINT);
  int status = 0;
  waitpid(child, &status, 0);
  close(terminal);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
  CHECK(here.names().empty());
}

TEST_CASE("names stay text in CSV, JSON and the terminal") {
  const workspace here;
  const std::string content = written(random_values(60, 2));
  here.save("=1+1,\"a\".csv", content);
  here.save("\xE9\x1B[31m.csv", content);
  CHECK_THAT(here.run("graphdim estimate *.csv -m lb --csv").out,
             says("\n\"'=1+1,\"\"a\"\".csv\",lb,"));
  CHECK(here.results("graphdim estimate *.csv -m lb").size() == 2);
  CHECK_THAT(here.run("graphdim estimate *.csv -m lb").out, !says("\x1B") && says("[31m.csv"));
}

}  // namespace
}  // namespace graphdim::cli::testing
