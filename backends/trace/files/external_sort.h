#pragma once

// A stable sort of more records than memory holds: sorted runs go to a scratch file, and are merged from there.

#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include "backends/trace/files/scratch_file.h"
#include "runtime/values/kinds.h"

namespace parlance::trace {

/// Orders by `major`, then `rank`, then `processor`, then `sequence`. None is negative.
class SortKey {
 public:
  static constexpr int kSequenceBits = 36;
  static constexpr int kProcessorBits = 26;
  static constexpr Int kLastSequence = (Int{1} << kSequenceBits) - 1;

  SortKey() = default;

  /// `rank` is at most 3.
  SortKey(Int major, int rank, Int processor, Int sequence)
      : major_(static_cast<std::uint64_t>(major)),
        minor_(static_cast<std::uint64_t>(Int{rank} << kProcessorBits | processor) << kSequenceBits |
               static_cast<std::uint64_t>(sequence)) {}

  static SortKey by_processor(Int processor, Int sequence) { return {0, 0, processor, sequence}; }

  [[nodiscard]] Int major() const { return static_cast<Int>(major_); }
  [[nodiscard]] int rank() const { return static_cast<int>(minor_ >> (kSequenceBits + kProcessorBits)); }
  [[nodiscard]] Int processor() const { return static_cast<Int>(minor_ >> kSequenceBits) % (Int{1} << kProcessorBits); }
  [[nodiscard]] Int sequence() const { return static_cast<Int>(minor_ & kLastSequence); }
  [[nodiscard]] unsigned __int128 whole() const { return static_cast<unsigned __int128>(major_) << 64 | minor_; }

 private:
  std::uint64_t major_ = 0;
  std::uint64_t minor_ = 0;
};

struct SortLimits {
  std::size_t records_in_run = 1 << 17;
  std::size_t runs_in_merge = 512;
  std::size_t bytes_for_merge = 16 << 20;
};

/// The part of ExternalSort that needs to know only the size of a record.
class ByteSort {
 public:
  ByteSort(std::size_t record_bytes, const std::filesystem::path& folder, const SortLimits& limits);
  ~ByteSort();

  /// Where the next record is to be put.
  [[nodiscard]] std::byte* append() {
    if (held_bytes_ == held_.size()) [[unlikely]] {
      make_room();
    }
    held_bytes_ += record_bytes_;
    return &held_[held_bytes_ - record_bytes_];
  }

  /// It lasts until the next call, and is null after the last.
  [[nodiscard]] const std::byte* next();

 private:
  class Merge;

  struct Entry {
    SortKey key;
    std::size_t offset;
  };

  struct Run {
    std::uint64_t begin;
    std::uint64_t end;
  };

  void make_room();
  void sort_held();
  void spill();
  void add_to_run(const std::byte* record);
  Run end_run();
  void end_adding();

  std::size_t record_bytes_;
  SortLimits limits_;
  ScratchFile file_;
  std::vector<std::byte> held_;
  std::size_t held_bytes_ = 0;
  std::vector<Entry> entries_;
  std::vector<Entry> spare_entries_;
  std::vector<std::byte> unwritten_;
  std::uint64_t run_begin_ = 0;
  std::vector<Run> runs_;
  bool is_adding_ = true;
  std::size_t next_entry_ = 0;
  std::unique_ptr<Merge> merge_;
};

/// A Record begins with `SortKey key`. Throws Error if the scratch file in `folder` fails.
template <typename Record>
class ExternalSort {
  static_assert(std::is_trivially_copyable_v<Record> && offsetof(Record, key) == 0);

 public:
  explicit ExternalSort(const std::filesystem::path& folder, const SortLimits& limits = {})
      : sort_(sizeof(Record), folder, limits) {}

  void add(const Record& record) { std::memcpy(sort_.append(), &record, sizeof(Record)); }

  /// After the last `add`. False once there are no more.
  [[nodiscard]] bool next(Record& record) {
    const std::byte* const bytes = sort_.next();
    if (bytes != nullptr) {
      std::memcpy(&record, bytes, sizeof(Record));
    }
    return bytes != nullptr;
  }

  template <typename Visit>
  void drain(Visit visit) {
    for (Record record{}; next(record);) {
      visit(record);
    }
  }

 private:
  ByteSort sort_;
};

}  // namespace parlance::trace
