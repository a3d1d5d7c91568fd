#pragma once

#include <string>
#include <utility>

#include "runtime/values/kinds.h"

namespace parlance::transport::sockets {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  int release() { return std::exchange(number_, -1); }
  void close();

 private:
  int number_ = -1;
};

/// Throws Error: `cannot WHAT: ` and the reason in errno.
[[noreturn]] void fail_to(const std::string& what);

/// Connected to each other, and not inherited by other programs.
[[nodiscard]] std::pair<Descriptor, Descriptor> socket_pair();

/// Raises the limit on open files so that `count` more fit. Throws Error, naming who needs them, if it cannot.
void reserve_descriptors(Int count, const std::string& who);

}  // namespace parlance::transport::sockets
