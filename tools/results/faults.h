#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace parlance::results {

/// Hears what is wrong with a log that still gave its good rows. The text names the file and the line.
using Warn = std::function<void(const std::string& text)>;

/// What is wrong with one log.
class Faults {
 public:
  struct Fault {
    std::size_t line = 0;  ///< within the log, from 1
    std::string text;
    bool is_damage = true;  ///< otherwise the log only stops early, as after a kill
  };

  void add_damage(std::size_t line, std::string text);
  void add_early_end(std::size_t line, std::string text) { listed_.push_back({line, std::move(text), false}); }

  [[nodiscard]] const std::vector<Fault>& listed() const { return listed_; }
  [[nodiscard]] std::size_t unlisted() const { return unlisted_; }

 private:
  std::vector<Fault> listed_;
  std::size_t unlisted_ = 0;
};

/// Passes on the first few warnings, since thousands of logs are often damaged alike, and counts the rest.
class WarningLimit {
 public:
  explicit WarningLimit(Warn warn) : warn_(std::move(warn)) {}

  [[nodiscard]] Warn listener();

  /// Tells how many were held back.
  void finish();

 private:
  Warn warn_;
  std::vector<std::string> given_;
  std::size_t held_back_ = 0;
};

}  // namespace parlance::results
