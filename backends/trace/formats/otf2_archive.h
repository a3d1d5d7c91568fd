#pragma once

// The handles of OTF2's library, with its failures as exceptions.

#include <fmt/core.h>
#include <otf2/otf2.h>

#include <algorithm>
#include <cstdarg>
#include <utility>

#include "backends/trace/files/archive_place.h"
#include "backends/trace/text.h"
#include "runtime/values/error.h"
#include "runtime/values/version.h"

static_assert(OTF2_VERSION_MAJOR >= 3, "earlier versions of OTF2 have other signatures");

namespace parlance::trace::otf2 {

/// The list of all locations is one definition, which has to fit in a chunk.
inline constexpr Int kBytesForMember = 10;
inline constexpr Int kBytesBesideMembers = 4096;
inline constexpr Int kMostLocations = (Int{OTF2_CHUNK_SIZE_MAX} - kBytesBesideMembers) / kBytesForMember;

/// An open archive, whose every failure becomes an Error. One that has failed is abandoned rather than closed, since
/// the library would try the write again.
class Archive {
 public:
  Archive(const std::filesystem::path& folder, const ArchivePlace& place, Int locations) : place_(place) {
    // The library would otherwise keep 128 MiB of a location's events before it wrote any.
    static constexpr OTF2_MemoryCallbacks kMemory{
        [](void*, OTF2_FileType, OTF2_LocationRef, void** chunk, std::uint64_t bytes) {
          return *chunk == nullptr ? *chunk = std::malloc(bytes) : nullptr;
        },
        [](void*, OTF2_FileType, OTF2_LocationRef, void** chunk, bool) { std::free(std::exchange(*chunk, nullptr)); }};
    static constexpr OTF2_FlushCallbacks kFlush{
        [](void*, OTF2_FileType, OTF2_LocationRef, void*, bool) -> OTF2_FlushType { return OTF2_FLUSH; }, nullptr};
    first_failure = OTF2_SUCCESS;
    OTF2_Error_RegisterCallback(note_failure, nullptr);
    const auto definition_bytes =
        std::max(static_cast<std::uint64_t>(locations * kBytesForMember + kBytesBesideMembers), OTF2_CHUNK_SIZE_MIN);
    handle_ = checked(OTF2_Archive_Open(folder.c_str(), place.name().c_str(), OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                                        definition_bytes, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE));
    check(OTF2_Archive_SetFlushCallbacks(handle_, &kFlush, nullptr));
    check(OTF2_Archive_SetMemoryCallbacks(handle_, &kMemory, nullptr));
    check(OTF2_Archive_SetSerialCollectiveCallbacks(handle_));
    check(OTF2_Archive_SetCreator(handle_, fmt::format("Parlance {}", kVersion).c_str()));
  }

  [[nodiscard]] OTF2_Archive* handle() const { return handle_; }

  void check(OTF2_ErrorCode code) const {
    if (code != OTF2_SUCCESS || first_failure != OTF2_SUCCESS) [[unlikely]] {
      throw Error(fmt::format("cannot write {}: {}", place_.anchor().string(),
                              OTF2_Error_GetDescription(first_failure != OTF2_SUCCESS ? first_failure : code)));
    }
  }

  template <typename Handle>
  Handle* checked(Handle* handle) const {
    check(handle != nullptr ? OTF2_SUCCESS : OTF2_ERROR_PROCESSED_WITH_FAULTS);
    return handle;
  }

 private:
  /// It has the cause, and some failures reach no result code.
  static inline OTF2_ErrorCode first_failure = OTF2_SUCCESS;

  static OTF2_ErrorCode note_failure(void* /*data*/, const char* /*file*/, std::uint64_t /*line*/,
                                     const char* /*function*/, OTF2_ErrorCode code, const char* /*format*/,
                                     va_list /*arguments*/) {
    first_failure = first_failure == OTF2_SUCCESS && code > OTF2_SUCCESS ? code : first_failure;
    return code;
  }

  /// Static, so that a leak checker still finds one that was abandoned.
  static inline OTF2_Archive* handle_ = nullptr;

  const ArchivePlace& place_;
};

/// Global definitions, each written before anything refers to it.
class Definitions {
 public:
  explicit Definitions(const Archive& archive)
      : archive_(archive), writer_(archive.checked(OTF2_Archive_GetGlobalDefWriter(archive.handle()))) {}

  template <typename Write, typename... Arguments>
  void add(Write write, Arguments... arguments) {
    archive_.check(write(writer_, arguments...));
  }

  OTF2_StringRef string(std::string_view text) {
    add(OTF2_GlobalDefWriter_WriteString, strings_, on_one_line(text).c_str());
    return strings_++;
  }

  OTF2_GroupRef group(OTF2_StringRef name, OTF2_GroupType type, const plan::TaskSet& members) {
    std::vector<std::uint64_t> list;
    for (const Int member : members) {
      list.push_back(static_cast<std::uint64_t>(member));
    }
    add(OTF2_GlobalDefWriter_WriteGroup, groups_, name, type, OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE,
        static_cast<std::uint32_t>(list.size()), list.data());
    return groups_++;
  }

 private:
  const Archive& archive_;
  OTF2_GlobalDefWriter* writer_;
  OTF2_StringRef strings_ = 0;
  OTF2_GroupRef groups_ = 0;
};

}  // namespace parlance::trace::otf2
