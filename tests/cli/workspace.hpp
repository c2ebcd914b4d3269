#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "cli/tables.hpp"
#include "io/formats/npy.hpp"
#include "support/catch.hpp"

namespace graphdim::cli::testing {

using json = nlohmann::json;

struct shell_result {
  int status = 0;
  std::string out;
  std::string err;

  std::vector<json> lines() const {
    std::vector<json> objects;
    for (const std::string_view line : split(out, '\n'))
      if (!line.empty()) objects.push_back(json::parse(line));
    return objects;
  }
};

/// An empty folder in which to run the command as a user would.
class workspace {
 public:
  workspace() {
    std::string name = std::filesystem::temp_directory_path() / "graphdim-test-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    root_ = name;
    std::filesystem::create_directory(path(""));
  }
  workspace(const workspace&) = delete;
  workspace& operator=(const workspace&) = delete;
  ~workspace() { std::filesystem::remove_all(root_); }

  std::filesystem::path path(const std::string& name) const { return root_ / "files" / name; }

  void save(const std::string& name, const std::string& content) const {
    std::ofstream(path(name), std::ios::binary) << content;
  }

  void save_npy(const std::string& name, const values& rows) const {
    std::string content = npy_header("f8", {rows.size(), rows[0].size()});
    for (const auto& row : rows) content += bytes_of(row);
    save(name, content);
  }

  std::string load(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(path(name), std::ios::binary).rdbuf();
    return content.str();
  }

  values load_values(const std::string& name) const { return values_of(read(load(name))); }

  std::set<std::string> names() const {
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path("")))
      found.insert(entry.path().filename());
    return found;
  }

  /// Runs a shell script in which `graphdim` is the command under test.
  shell_result run(const std::string& script) const {
    save("../script", script);
    const std::string folder = std::filesystem::path(GRAPHDIM_COMMAND).parent_path();
    const int status = std::system(text("cd '", path("").string(), "' && PATH='", folder,
                                        "':$PATH sh ../script </dev/null >../out 2>../err")
                                       .c_str());
    return {WEXITSTATUS(status), load("../out"), load("../err")};
  }

  /// The JSON lines of a command that must succeed.
  std::vector<json> results(const std::string& script) const {
    const shell_result result = run(script + " --json");
    CAPTURE(script, result.err);
    REQUIRE(result.status == 0);
    return result.lines();
  }

  double value(const std::string& script) const { return results(script).at(0)["value"]; }

  /// The message of a command that must fail with that status and print no result.
  std::string refusal(int status, const std::string& script) const {
    const shell_result result = run(script);
    CAPTURE(script, result.err);
    CHECK(result.status == status);
    CHECK(result.out.empty());
    return result.err;
  }

 private:
  std::filesystem::path root_;
};

}  // namespace graphdim::cli::testing
