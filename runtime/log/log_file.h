#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/log/settings.h"
#include "runtime/values/kinds.h"

namespace parlance::log {

/// The bytes of one log: a body, then a trailer of comment lines that each write replaces.
/// A process killed at any moment leaves no part of a row where a reader would take it for data.
/// Every failure is an Error that names the file.
class LogFile {
 public:
  LogFile(std::string_view file_template, Int processor, const Settings& settings);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_discarded() const { return !descriptor_.is_open(); }
  /// Only a regular file can take back what it was given. Anything else can only be appended to.
  [[nodiscard]] bool is_revisable() const { return revisable_; }
  [[nodiscard]] std::uint64_t body_size() const { return body_size_; }

  /// Keeps the first `kept` bytes of the body and writes the rest in place. A kill may lose what followed them.
  void replace_tail(std::uint64_t kept, std::string_view body, std::string_view trailer);

  /// The same through a new file that takes the old one's name, so that a kill leaves one or the other.
  /// Costs time in proportion to the whole file.
  void replace_tail_atomically(std::uint64_t kept, std::string_view body, std::string_view trailer);

  /// Replaces the last `dropped` bytes of the trailer by a longer text.
  void extend_trailer(std::size_t dropped, std::string_view text);

  /// A network file system reports a full disk only when it is made to send what was written.
  void report_delayed_errors();
  void close();

 private:
  class Descriptor {
   public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor() { static_cast<void>(close()); }

    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    [[nodiscard]] bool close();

   private:
    int number_;
  };

  void open(std::string_view file_template, Int processor, bool must_be_new);
  void delay() const;
  void write_at(const Descriptor& file, std::uint64_t offset, std::string_view bytes) const;
  void copy_start(const Descriptor& copy, std::uint64_t size) const;
  [[noreturn]] void fail(const char* action) const;

  std::string path_;
  std::string real_path_;  ///< past symbolic links, and proof against a change of directory
  Descriptor descriptor_;
  bool revisable_ = false;
  Int delay_milliseconds_;
  std::uint64_t body_size_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace parlance::log
