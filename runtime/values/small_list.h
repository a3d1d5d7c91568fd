#pragma once

#include <cstddef>
#include <type_traits>

namespace parlance::values {

/// A growing array of plain values, the first few of them inline. It stands in for std::vector in the headers that
/// emitted programs include, where <vector> alone would double the build time.
template <typename T, std::size_t kInline>
class SmallList {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SmallList() = default;
  SmallList(const SmallList& other) { append(other); }
  SmallList& operator=(const SmallList& other) {
    if (this != &other) {
      clear();
      append(other);
    }
    return *this;
  }
  ~SmallList() { delete[] heap_; }

  void push_back(T value) {
    if (size_ == capacity_) {
      grow();
    }
    begin()[size_++] = value;
  }
  void clear() { size_ = 0; }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  T* begin() { return heap_ != nullptr ? heap_ : inline_; }
  T* end() { return begin() + size_; }
  T& back() { return end()[-1]; }
  [[nodiscard]] const T* begin() const { return heap_ != nullptr ? heap_ : inline_; }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  const T& operator[](std::size_t index) const { return begin()[index]; }

 private:
  void append(const SmallList& other) {
    for (const T& value : other) {
      push_back(value);
    }
  }

  void grow() {
    T* const larger = new T[2 * capacity_];
    for (std::size_t i = 0; i < size_; ++i) {
      larger[i] = begin()[i];
    }
    delete[] heap_;
    heap_ = larger;
    capacity_ *= 2;
  }

  T* heap_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = kInline;
  T inline_[kInline];
};

}  // namespace parlance::values
