#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "runtime/log/lines.h"
#include "runtime/log/processor_log.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "tools/results/log_reader.h"

namespace parlance::log {

/// A folder of its own, a small run, and an environment that is put back.
class LogTest : public testing::Test {
 public:
  void SetUp() override {
    std::string name = testing::TempDir() + "parlance-log-XXXXXX";
    ASSERT_NE(::mkdtemp(name.data()), nullptr);
    folder = name + "/";
    path = folder + "t-0.log";
  }

  void TearDown() override {
    std::filesystem::remove_all(folder);
    for (const std::string& name : variables) {
      ::unsetenv(name.c_str());
    }
  }

  void set_variable(const std::string& name, const char* value) {
    variables.push_back(name);
    ::setenv(name.c_str(), value, 1);
  }

  void write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(std::filesystem::path(folder + name).parent_path());
    std::ofstream(folder + name, std::ios::binary) << bytes;
  }

  [[nodiscard]] ProcessorLog open(Int processor = 0) const { return {run, facts, folder + "t-%p.log", processor}; }
  [[nodiscard]] std::string text() const { return values::read_file(path, std::size_t{1} << 30); }
  [[nodiscard]] results::Log read() const { return results::read_log(path); }

  /// The lines that are not comments.
  [[nodiscard]] std::string data() const {
    const std::string whole = text();
    std::string lines;
    for (const std::string_view line : split(whole, "\n")) {
      if (!line.starts_with('#')) {
        lines.append(line).append("\n");
      }
    }
    return lines;
  }

  std::string folder;
  std::string path;
  std::vector<std::string> variables;
  RunDescription run{.version = "9.9",
                     .backend = "test",
                     .command_line = {"./t", "two words"},
                     .task_count = 2,
                     .execution_id = "id",
                     .source_name = "t.ncptl",
                     .source = "Task 0 logs 1 as \"x\".\n"};
  SystemFacts facts{.working_directory = "/here", .machine = {{"Host name", "node"}}};
};

inline auto fails_with(const std::string& text) { return testing::ThrowsMessage<Error>(testing::HasSubstr(text)); }

}  // namespace parlance::log
