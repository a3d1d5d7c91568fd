#include "runtime/execute/embedded_bridge.h"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <string>

#include "runtime/execute/embedded.h"
#include "runtime/execute/ending.h"
#include "runtime/log/clock.h"
#include "runtime/values/arithmetic.h"

namespace {
const parlance::execute::Memory* connected_memory = nullptr;
}

extern "C" {

int physrank = 0;
int virtrank = 0;
int suppress_output = 0;
int ncptl_pagesize = 0;
ncptl_int var_num_tasks = 0;
ncptl_int var_bytes_sent = 0;
ncptl_int var_msgs_sent = 0;
ncptl_int var_bytes_received = 0;
ncptl_int var_msgs_received = 0;
ncptl_int var_total_bytes = 0;
ncptl_int var_total_msgs = 0;
ncptl_int var_bit_errors = 0;

uint64_t ncptl_time() { return static_cast<uint64_t>(parlance::log::now_nanoseconds() / 1000); }

void ncptl_fatal(const char* format, ...) {
  std::array<char, 4096> message{};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message.data(), message.size(), format, arguments);
  va_end(arguments);
  parlance::execute::Ending::fail_now(message.data());
}

// The alignment need not be a power of two, so the block's real start is kept just before what is handed out.
void* ncptl_malloc(ncptl_int bytes, ncptl_int alignment) {
  const auto boundary = static_cast<size_t>(alignment > 0 ? alignment : ncptl_int{alignof(std::max_align_t)});
  size_t total = 0;
  const bool is_sane = bytes >= 0 && alignment >= 0 &&
                       !__builtin_add_overflow(static_cast<size_t>(bytes) + sizeof(void*), boundary, &total);
  char* const block = is_sane ? static_cast<char*>(malloc(total)) : nullptr;
  if (block == nullptr) {
    ncptl_fatal("ncptl_malloc cannot allocate %" NICS " bytes aligned to %" NICS, bytes, alignment);
  }
  char* start = block + sizeof(block);
  start += (boundary - reinterpret_cast<uintptr_t>(start) % boundary) % boundary;
  memcpy(start - sizeof(block), static_cast<const void*>(&block), sizeof(block));
  return start;
}

void ncptl_free(void* memory) {
  void* block = nullptr;
  if (memory != nullptr) {
    memcpy(static_cast<void*>(&block), static_cast<char*>(memory) - sizeof(block), sizeof(block));
  }
  free(block);
}

void* ncptl_get_message_buffer(ncptl_int number) { return connected_memory->buffer(number).data(); }

}  // extern "C"

namespace parlance::execute {

void connect_embedded_code(Int processor, Int num_tasks, const Memory& memory) {
  physrank = static_cast<int>(processor);
  var_num_tasks = num_tasks;
  ncptl_pagesize = static_cast<int>(values::page_size());
  connected_memory = &memory;
}

void enter_embedded_code(const Counters& counters, Int task, bool suppressed) {
  virtrank = static_cast<int>(task);
  suppress_output = suppressed ? 1 : 0;
  var_bytes_sent = counters.bytes_sent;
  var_msgs_sent = counters.messages_sent;
  var_bytes_received = counters.bytes_received;
  var_msgs_received = counters.messages_received;
  var_total_bytes = counters.read(Counter::kTotalBytes);
  var_total_msgs = counters.read(Counter::kTotalMessages);
  var_bit_errors = counters.bit_errors;
}

void leave_embedded_code(Counters& counters) {
  counters.bytes_sent = var_bytes_sent;
  counters.messages_sent = var_msgs_sent;
  counters.bytes_received = var_bytes_received;
  counters.messages_received = var_msgs_received;
  counters.bit_errors = var_bit_errors;
}

}  // namespace parlance::execute
