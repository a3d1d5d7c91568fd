#pragma once

// Values as bytes, for processors of one job to hand to each other.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::log {

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Packer {
 public:
  template <typename... Fields>
  void put(const Fields&... fields) {
    (put_one(fields), ...);
  }

  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  void put_one(Scalar auto value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }
  void put_one(std::string_view text) {
    put_one(text.size());
    bytes_ += text;
  }
  void put_one(std::span<const double> values) {
    put_one(std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
  }

  std::string bytes_;
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename... Fields>
  void get(Fields&... fields) {
    (get_one(fields), ...);
  }

  [[nodiscard]] std::size_t count() {
    std::size_t count = 0;
    get_one(count);
    return count;
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) {
      throw Error("another task's results cannot be read; do all tasks run the same program?");
    }
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }
  void get_one(Scalar auto& value) { take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value); }
  void get_one(std::string& text) { text = take(count()); }
  void get_one(std::vector<double>& values) {
    const std::string_view bytes = take(count());
    values.resize(bytes.size() / sizeof(double));
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(double));
  }

  std::string_view rest_;
};

}  // namespace parlance::log
