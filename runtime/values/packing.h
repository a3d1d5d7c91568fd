#pragma once

// Numbers, texts and lists in one string, for the processors of a job to hand to each other off the clock.

#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::values {

/// Each of these travels as an Int, so the two ends need not agree on its type.
template <typename Item>
concept Whole = std::is_integral_v<Item> || std::is_enum_v<Item>;

/// An item is a Whole, a double, a text, or a contiguous list of plain values.
template <typename Item>
void pack_one(std::string& bytes, const Item& item) {
  if constexpr (std::is_same_v<Item, Int> || std::is_same_v<Item, double>) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof(item));
  } else if constexpr (Whole<Item>) {
    pack_one(bytes, static_cast<Int>(item));
  } else if constexpr (std::is_convertible_v<Item, std::string_view>) {
    const std::string_view text = item;
    pack_one(bytes, text.size());
    bytes += text;
  } else {
    using Value = std::ranges::range_value_t<Item>;
    static_assert(std::is_trivially_copyable_v<Value>);
    pack_one(bytes, std::string_view(reinterpret_cast<const char*>(item.data()), item.size() * sizeof(Value)));
  }
}

template <typename... Items>
void pack_into(std::string& bytes, const Items&... items) {
  (pack_one(bytes, items), ...);
}

template <typename... Items>
[[nodiscard]] std::string pack(const Items&... items) {
  std::string bytes;
  pack_into(bytes, items...);
  return bytes;
}

/// Throws Error rather than read past the end.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  Int number() { return plain<Int>(); }
  std::size_t count() { return static_cast<std::size_t>(number()); }
  std::string text() { return std::string(take(count())); }

  template <typename Value>
  std::vector<Value> list() {
    const std::string_view bytes = take(count());
    std::vector<Value> values(bytes.size() / sizeof(Value));
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value));
    return values;
  }

  template <typename... Items>
  void get(Items&... items) {
    (get_one(items), ...);
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool has_more() const { return !rest_.empty(); }

 private:
  template <Whole Item>
  void get_one(Item& item) {
    item = static_cast<Item>(number());
  }
  void get_one(double& item) { item = plain<double>(); }
  void get_one(std::string& item) { item = text(); }
  void get_one(std::vector<double>& item) { item = list<double>(); }

  template <typename Value>
  Value plain() {
    Value value{};
    take(sizeof(value)).copy(reinterpret_cast<char*>(&value), sizeof(value));
    return value;
  }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) {
      throw Error("a message between the tasks cannot be read; do all of them run the same program?");
    }
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace parlance::values
