#pragma once

// Lists of plain values as the texts that a Transport carries.

#include <string>
#include <string_view>
#include <vector>

namespace parlance::execute {

template <typename Value>
std::string pack(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

template <typename Value>
std::vector<Value> unpack(std::string_view bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(Value));
  return values;
}

}  // namespace parlance::execute
