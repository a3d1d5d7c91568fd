#pragma once

// Lets a command declare its own options without seeing CLI11, which takes long to compile.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/parlance/commands.h"

namespace parlance::cli {

/// The variables must last until the command has run.
class Subcommand {
 public:
  virtual ~Subcommand() = default;

  /// These two are required.
  virtual void positional(const char* name, std::string& value, const char* help) = 0;
  virtual void positional(const char* name, std::vector<std::string>& values, const char* help) = 0;

  virtual void flag(const char* names, bool& value, const char* help) = 0;
  virtual void option(const char* names, std::optional<std::string>& value, const char* type, const char* help) = 0;
  virtual void option(const char* names, std::optional<Int>& value, const char* type, const char* help) = 0;
  virtual void option(const char* names, std::optional<double>& value, const char* type, const char* help) = 0;
  virtual void option(const char* names, std::vector<std::string>& values, const char* type, const char* help) = 0;
  virtual void choice(const char* names, std::optional<std::string>& value, const std::vector<std::string>& choices,
                      const char* help) = 0;

  /// --launcher, --timeout and the options of sockets, as `run` has them.
  virtual void launching(RunOptions& options) = 0;
  virtual void footer(const std::string& text) = 0;
};

/// Runs the command once its options are filled in, and returns the exit status.
using Runner = std::function<int()>;

Runner declare_show(Subcommand& command);
Runner declare_report(Subcommand& command);
Runner declare_compare(Subcommand& command);
Runner declare_reproduce(Subcommand& command);
Runner declare_calibrate(Subcommand& command);
Runner declare_fmt(Subcommand& command);
Runner declare_studio(Subcommand& command);
Runner declare_lsp(Subcommand& command);

}  // namespace parlance::cli
