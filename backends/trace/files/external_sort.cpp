#include "backends/trace/files/external_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "backends/trace/files/signal_hold.h"

namespace parlance::trace {
namespace {

constexpr std::size_t kBytesInWrite = 1 << 18;

SortKey key_at(const std::byte* record) {
  SortKey key;
  std::memcpy(&key, record, sizeof(key));
  return key;
}

/// A radix sort by one field, over only those bits in which the entries differ.
template <typename Entry, typename Field>
void sort_by(std::vector<Entry>& entries, std::vector<Entry>& spare, Field field) {
  constexpr int kDigitBits = 11;
  constexpr Int kDigits = 1 << kDigitBits;
  const Int first = field(entries.front());
  Int lowest = first;
  Int highest = first;
  Int differing = 0;
  bool is_sorted = true;
  for (const Entry& entry : entries) {
    const Int value = field(entry);
    is_sorted &= value >= highest;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
    differing |= value ^ first;
  }
  if (is_sorted) {
    return;
  }
  spare.resize(entries.size());
  for (int shift = std::countr_zero(static_cast<std::uint64_t>(differing));
       shift < 63 && (highest - lowest) >> shift != 0; shift += kDigitBits) {
    const auto digit = [&](const Entry& entry) {
      return static_cast<std::size_t>((field(entry) - lowest) >> shift & (kDigits - 1));
    };
    std::array<std::uint32_t, kDigits> starts{};
    for (const Entry& entry : entries) {
      ++starts[digit(entry)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
    for (const Entry& entry : entries) {
      spare[starts[digit(entry)]++] = entry;
    }
    entries.swap(spare);
  }
}

/// The next record of one run. Of equal keys, that of the earlier run goes first.
struct Head {
  unsigned __int128 key;
  std::size_t run;

  bool operator<(const Head& other) const { return key < other.key || (key == other.key && run < other.run); }
};

void sift_down(std::vector<Head>& heap, const Head head) {
  std::size_t at = 0;
  for (std::size_t child = 1; child < heap.size(); child = 2 * at + 1) {
    child += child + 1 < heap.size() && heap[child + 1] < heap[child] ? 1 : 0;
    if (head < heap[child]) {
      break;
    }
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = head;
}

}  // namespace

class ByteSort::Merge {
 public:
  Merge(const ByteSort& sort, std::span<const Run> runs) : file_(sort.file_), record_bytes_(sort.record_bytes_) {
    const std::size_t share = std::min(sort.limits_.bytes_for_merge / runs.size(), kBytesInWrite);
    bytes_in_read_ = std::max<std::size_t>(share / record_bytes_, 1) * record_bytes_;
    for (const Run& run : runs) {
      if (refill(readers_.emplace_back(Reader{run}))) {
        heap_.push_back({key_at(readers_.back().bytes.data()).whole(), readers_.size() - 1});
      }
    }
    std::sort(heap_.begin(), heap_.end());
  }

  const std::byte* next() {
    if (std::exchange(has_begun_, true) && !heap_.empty()) {
      drop_first();
    }
    if (heap_.empty()) {
      readers_.clear();
      return nullptr;
    }
    const Reader& reader = readers_[heap_.front().run];
    return &reader.bytes[reader.at];
  }

 private:
  struct Reader {
    Run unread;
    std::vector<std::byte> bytes;
    std::size_t at = 0;
  };

  bool refill(Reader& reader) const {
    SignalHold::check();
    reader.bytes.resize(std::min(bytes_in_read_, reader.unread.end - reader.unread.begin));
    file_.read(reader.unread.begin, reader.bytes);
    reader.unread.begin += reader.bytes.size();
    reader.at = 0;
    return !reader.bytes.empty();
  }

  void drop_first() {
    const std::size_t run = heap_.front().run;
    Reader& reader = readers_[run];
    reader.at += record_bytes_;
    if (reader.at < reader.bytes.size() || refill(reader)) {
      sift_down(heap_, {key_at(&reader.bytes[reader.at]).whole(), run});
      return;
    }
    const Head last = heap_.back();
    heap_.pop_back();
    if (!heap_.empty()) {
      sift_down(heap_, last);
    }
  }

  const ScratchFile& file_;
  std::size_t record_bytes_;
  std::uint64_t bytes_in_read_ = 0;
  std::vector<Reader> readers_;
  std::vector<Head> heap_;
  bool has_begun_ = false;
};

ByteSort::ByteSort(std::size_t record_bytes, const std::filesystem::path& folder, const SortLimits& limits)
    : record_bytes_(record_bytes), limits_(limits), file_(folder) {}

ByteSort::~ByteSort() = default;

void ByteSort::make_room() {
  constexpr std::size_t kFirstRecords = 256;
  const std::size_t most = limits_.records_in_run * record_bytes_;
  if (held_.size() < most) {
    held_.resize(std::min(most, std::max(8 * held_.size(), kFirstRecords * record_bytes_)));
  } else {
    spill();
  }
}

void ByteSort::sort_held() {
  entries_.resize(std::exchange(held_bytes_, 0) / record_bytes_);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    entries_[i] = {key_at(&held_[i * record_bytes_]), i * record_bytes_};
  }
  if (!entries_.empty()) {
    sort_by(entries_, spare_entries_, [](const Entry& entry) { return entry.key.sequence(); });
    sort_by(entries_, spare_entries_, [](const Entry& entry) { return entry.key.processor(); });
    sort_by(entries_, spare_entries_, [](const Entry& entry) { return Int{entry.key.rank()}; });
    sort_by(entries_, spare_entries_, [](const Entry& entry) { return entry.key.major(); });
  }
}

void ByteSort::add_to_run(const std::byte* record) {
  unwritten_.insert(unwritten_.end(), record, record + record_bytes_);
  if (unwritten_.size() >= kBytesInWrite) {
    file_.append(unwritten_);
    unwritten_.clear();
  }
}

ByteSort::Run ByteSort::end_run() {
  file_.append(unwritten_);
  unwritten_.clear();
  return {std::exchange(run_begin_, file_.size()), file_.size()};
}

void ByteSort::spill() {
  sort_held();
  for (const Entry& entry : entries_) {
    add_to_run(&held_[entry.offset]);
  }
  runs_.push_back(end_run());
}

void ByteSort::end_adding() {
  if (runs_.empty()) {
    sort_held();
    return;
  }
  spill();
  held_ = std::vector<std::byte>();
  entries_ = std::vector<Entry>();
  spare_entries_ = std::vector<Entry>();
  // Neighbours are merged, which keeps the order of equal keys, and no more of them than the last merge needs.
  for (std::size_t first = 0; runs_.size() > limits_.runs_in_merge; ++first) {
    first = first + 1 < runs_.size() ? first : 0;
    const std::size_t count =
        std::min({limits_.runs_in_merge, runs_.size() - limits_.runs_in_merge + 1, runs_.size() - first});
    Merge merge(*this, std::span(runs_).subspan(first, count));
    while (const std::byte* const record = merge.next()) {
      add_to_run(record);
    }
    runs_[first] = end_run();
    const auto rest = runs_.begin() + static_cast<std::ptrdiff_t>(first) + 1;
    runs_.erase(rest, rest + static_cast<std::ptrdiff_t>(count) - 1);
  }
  merge_ = std::make_unique<Merge>(*this, runs_);
}

const std::byte* ByteSort::next() {
  if (std::exchange(is_adding_, false)) [[unlikely]] {
    end_adding();
  }
  if (merge_) {
    return merge_->next();
  }
  return next_entry_ < entries_.size() ? &held_[entries_[next_entry_++].offset] : nullptr;
}

}  // namespace parlance::trace
