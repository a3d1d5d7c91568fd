// OTF2, through its library. Locations are written one after another, so one buffer and one descriptor serve them all.

#include "backends/trace/formats/formats.h"
#include "runtime/values/error.h"

#ifdef PARLANCE_HAS_OTF2

#include <fmt/core.h>
#include <otf2/otf2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "backends/trace/files/archive_place.h"
#include "backends/trace/files/external_sort.h"
#include "backends/trace/files/signal_hold.h"
#include "backends/trace/formats/otf2_archive.h"
#include "backends/trace/formats/otf2_functions.h"
#include "backends/trace/invocations.h"
#include "backends/trace/text.h"
#include "support/files.h"

namespace parlance::trace {
namespace {

using namespace otf2;

constexpr OTF2_CommRef kWorld = 0;

enum class Action : std::uint8_t {
  kNone,
  kSend,
  kReceive,
  kStartSend,
  kStartReceive,
  kCompleteSend,
  kCompleteReceive,
  kCollective,
  kStartCollective,
  kCompleteCollective,
};

/// One action within a region. The first enters the region, and the last leaves it.
struct Record {
  SortKey key;
  Time posted = 0;
  Time done = 0;
  Int bytes = 0;
  Int received = 0;  ///< by a collective
  std::uint32_t request = 0;
  std::int32_t peer = 0;  ///< or a collective's root
  std::int32_t tag = 0;   ///< or a collective's group
  OTF2_RegionRef region = 0;
  Action action{};
  Routine collective{};
  std::uint8_t ticks_after_done = 0;
  bool enters : 1 = true;
  bool leaves : 1 = true;
  bool is_stuck : 1 = false;
};

class Otf2 final : public Exporter {
 public:
  explicit Otf2(const Subject& subject)
      : subject_(subject),
        place_(subject.output),
        records_(place_.folder_for_drafts()),
        regions_of_site_(subject.compilation.program->sites.size()) {
    if (subject.tasks > kMostLocations) {
      throw Error(fmt::format("an OTF2 archive holds at most {} tasks; choose another --format", kMostLocations));
    }
    std::ranges::for_each(place_.parts(), [&](const auto& part) { subject.protect_source(part); });
    place_.check();
  }

  [[nodiscard]] std::filesystem::path scratch_folder() const override { return place_.folder_for_drafts(); }

  void on_step(const Step& step) override {
    const Event& event = step.event;
    if (event.kind == EventKind::kNewStatement) {
      return;
    }
    Record record{.key = SortKey::by_processor(event.processor, step.sequence),
                  .posted = event.posted,
                  .done = event.done,
                  .bytes = event.amount,
                  .request = static_cast<std::uint32_t>(step.sequence),
                  .peer = static_cast<std::int32_t>(event.peer),
                  .tag = static_cast<std::int32_t>(event.tag),
                  .ticks_after_done = static_cast<std::uint8_t>(event.completed ? step.end - event.done : 0),
                  .is_stuck = !event.completed};
    if (!step.calls.empty()) {
      add_calls(step, record);
      return;
    }
    record.region = region_of(event.site, function_of(event));
    if (event.completed && step.requests != nullptr && step.request_count() > 0) {
      add_completions(step, record);
      return;
    }
    if (event.kind == EventKind::kSend) {
      record.action = event.asynchronous ? Action::kStartSend : Action::kSend;
    } else if (event.kind == EventKind::kReceive && event.completed) {
      record.action = event.asynchronous ? Action::kStartReceive : Action::kReceive;
    }
    records_.add(record);
  }

  void write(const Totals& totals) override {
    const SignalHold hold;
    const support::TemporaryFolder draft(place_.folder_for_drafts());
    const std::vector<const Group*> subsets = subsets_.put_in_order();
    const Archive archive(draft.path(), place_, subject_.tasks);
    const std::vector<std::uint64_t> counts = write_events(archive, totals);
    archive.check(OTF2_Archive_OpenDefFiles(archive.handle()));
    for (OTF2_LocationRef location = 0; location < counts.size(); ++location) {
      SignalHold::check();
      archive.check(OTF2_Archive_CloseDefWriter(
          archive.handle(), archive.checked(OTF2_Archive_GetDefWriter(archive.handle(), location))));
    }
    archive.check(OTF2_Archive_CloseDefFiles(archive.handle()));
    write_definitions(archive, totals, counts, subsets);
    archive.check(OTF2_Archive_Close(archive.handle()));
    SignalHold::check();
    place_.take_from(draft.path());
  }

 private:
  struct Region {
    SiteId site;
    Function function;
  };

  /// There is one for each function of each statement, so that a viewer can show the line.
  OTF2_RegionRef region_of(SiteId site, const Function& function) {
    for (const OTF2_RegionRef region : regions_of_site_[site]) {
      if (regions_[region].function.name == function.name) {
        return region;
      }
    }
    regions_.push_back({site, function});
    return regions_of_site_[site].emplace_back(regions_.size() - 1);
  }

  [[nodiscard]] bool is_subset(const Group& group) const { return group.members().size() < subject_.tasks; }

  void add_completions(const Step& step, Record record) {
    const Int count = step.request_count();
    step.for_each_request([&](const Request& request, Int index) {
      record.action = request.is_collective() ? Action::kCompleteCollective
                      : request.sends         ? Action::kCompleteSend
                                              : Action::kCompleteReceive;
      record.bytes = request.size;
      record.received = request.received;
      record.request = static_cast<std::uint32_t>(request.sequence);
      record.peer = request.peer;
      record.tag = request.tag;
      record.collective = request.routine;
      record.enters = index == 0;
      record.leaves = index + 1 == count;
      records_.add(record);
    });
  }

  void add_calls(const Step& step, Record record) {
    const Event& event = step.event;
    const std::uint8_t ticks_after_done = record.ticks_after_done;
    for (const Call& call : step.calls) {
      if (is_subset(*call.group)) {
        subsets_.note(*call.group, event);
      }
      const Invocation invocation = invocation_of(event, call);
      groups_.resize(std::max(groups_.size(), static_cast<std::size_t>(invocation.group) + 1));
      groups_[static_cast<std::size_t>(invocation.group)] = call.group;
      record.bytes = invocation.sent;
      record.received = invocation.received;
      record.peer = invocation.root;
      record.tag = invocation.group;
      record.region = region_of(event.site, function_of(invocation.routine, event.asynchronous));
      record.action = !event.completed     ? Action::kNone
                      : event.asynchronous ? Action::kStartCollective
                                           : Action::kCollective;
      record.collective = invocation.routine;
      record.ticks_after_done = &call == &step.calls.back() ? ticks_after_done : 0;
      records_.add(record);
      record.posted = record.done;
    }
  }

  /// Returns the number of events in each location.
  std::vector<std::uint64_t> write_events(const Archive& archive, const Totals& totals) {
    std::vector<std::uint64_t> counts;
    archive.check(OTF2_Archive_OpenEvtFiles(archive.handle()));
    OTF2_EvtWriter* writer = archive.checked(OTF2_Archive_GetEvtWriter(archive.handle(), 0));
    const auto advance_to = [&](Int location) {
      while (std::ssize(counts) < location) {
        SignalHold::check();
        archive.check(OTF2_EvtWriter_GetNumberOfEvents(writer, &counts.emplace_back()));
        archive.check(OTF2_Archive_CloseEvtWriter(archive.handle(), writer));
        if (std::ssize(counts) < subject_.tasks) {
          writer = archive.checked(OTF2_Archive_GetEvtWriter(archive.handle(), counts.size()));
        }
      }
    };
    records_.drain([&](const Record& record) {
      advance_to(record.key.processor());
      if (record.enters) {
        archive.check(OTF2_EvtWriter_Enter(writer, nullptr, static_cast<OTF2_TimeStamp>(record.posted), record.region));
      }
      archive.check(write_action(writer, record));
      if (record.leaves) {
        const Time end = record.is_stuck ? totals.end : record.done + record.ticks_after_done;
        archive.check(OTF2_EvtWriter_Leave(writer, nullptr, static_cast<OTF2_TimeStamp>(end), record.region));
      }
    });
    advance_to(subject_.tasks);
    archive.check(OTF2_Archive_CloseEvtFiles(archive.handle()));
    return counts;
  }

  OTF2_ErrorCode write_action(OTF2_EvtWriter* writer, const Record& record) const {
    const auto posted = static_cast<OTF2_TimeStamp>(record.posted);
    const auto done = static_cast<OTF2_TimeStamp>(record.done);
    const auto peer = static_cast<std::uint32_t>(record.peer);
    const auto tag = static_cast<std::uint32_t>(record.tag);
    const auto bytes = static_cast<std::uint64_t>(record.bytes);
    const std::uint64_t request = record.request;
    switch (record.action) {
      case Action::kNone: return OTF2_SUCCESS;
      case Action::kSend: return OTF2_EvtWriter_MpiSend(writer, nullptr, posted, peer, kWorld, tag, bytes);
      case Action::kReceive: return OTF2_EvtWriter_MpiRecv(writer, nullptr, done, peer, kWorld, tag, bytes);
      case Action::kStartSend:
        return OTF2_EvtWriter_MpiIsend(writer, nullptr, posted, peer, kWorld, tag, bytes, request);
      case Action::kStartReceive: return OTF2_EvtWriter_MpiIrecvRequest(writer, nullptr, posted, request);
      case Action::kCompleteSend: return OTF2_EvtWriter_MpiIsendComplete(writer, nullptr, done, request);
      case Action::kCompleteReceive:
        return OTF2_EvtWriter_MpiIrecv(writer, nullptr, done, peer, kWorld, tag, bytes, request);
      case Action::kStartCollective:
        return OTF2_EvtWriter_NonBlockingCollectiveRequest(writer, nullptr, posted, request);
      case Action::kCompleteCollective:
      case Action::kCollective: break;
    }
    return write_collective(writer, record);
  }

  OTF2_ErrorCode write_collective(OTF2_EvtWriter* writer, const Record& record) const {
    const Group& group = *groups_[static_cast<std::size_t>(record.tag)];
    const auto done = static_cast<OTF2_TimeStamp>(record.done);
    const OTF2_CollectiveOp operation = role_and_operation(record.collective).second;
    const OTF2_CommRef communicator =
        is_subset(group) ? static_cast<OTF2_CommRef>(subsets_.place_of(record.tag) + 1) : kWorld;
    const auto root = has_root(record.collective) ? static_cast<std::uint32_t>(group.rank_of(record.peer))
                                                  : OTF2_CollectiveRoot{OTF2_COLLECTIVE_ROOT_NONE};
    const auto sent = static_cast<std::uint64_t>(record.bytes);
    const auto received = static_cast<std::uint64_t>(record.received);
    if (record.action == Action::kCompleteCollective) {
      return OTF2_EvtWriter_NonBlockingCollectiveComplete(writer, nullptr, done, operation, communicator, root, sent,
                                                          received, record.request);
    }
    const OTF2_ErrorCode code =
        OTF2_EvtWriter_MpiCollectiveBegin(writer, nullptr, static_cast<OTF2_TimeStamp>(record.posted));
    return code != OTF2_SUCCESS
               ? code
               : OTF2_EvtWriter_MpiCollectiveEnd(writer, nullptr, done, operation, communicator, root, sent, received);
  }

  void write_definitions(const Archive& archive, const Totals& totals, const std::vector<std::uint64_t>& counts,
                         const std::vector<const Group*>& subsets) const {
    constexpr std::uint64_t kTicksInSecond = 1'000'000;
    Definitions out(archive);
    out.add(OTF2_GlobalDefWriter_WriteClockProperties,
            subject_.is_timed ? std::uint64_t{interpret::kPicosecondsInSecond} : kTicksInSecond, 0U,
            static_cast<std::uint64_t>(totals.end) + 1, OTF2_UNDEFINED_TIMESTAMP);
    const OTF2_StringRef nothing = out.string("");
    const OTF2_StringRef file = out.string(subject_.compilation.file.name());
    std::map<std::string_view, OTF2_StringRef> names;
    for (OTF2_RegionRef id = 0; id < regions_.size(); ++id) {
      const auto& [site, function] = regions_[id];
      const auto [name, is_new] = names.try_emplace(function.name);
      name->second = is_new ? out.string(function.name) : name->second;
      out.add(OTF2_GlobalDefWriter_WriteRegion, id, name->second, name->second, out.string(source_line(subject_, site)),
              function.role, function.role == OTF2_REGION_ROLE_FUNCTION ? OTF2_PARADIGM_USER : OTF2_PARADIGM_MPI,
              OTF2_REGION_FLAG_NONE, file, subject_.site(site).line, subject_.site(site).last_line);
    }
    const OTF2_StringRef machine = out.string("machine");
    out.add(OTF2_GlobalDefWriter_WriteSystemTreeNode, 0U, machine, machine, OTF2_UNDEFINED_SYSTEM_TREE_NODE);
    for (OTF2_LocationGroupRef location = 0; location < counts.size(); ++location) {
      const OTF2_StringRef name = out.string(totals.name_of(location));
      out.add(OTF2_GlobalDefWriter_WriteLocationGroup, location, name, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0U,
              OTF2_UNDEFINED_LOCATION_GROUP);
      out.add(OTF2_GlobalDefWriter_WriteLocation, location, name, OTF2_LOCATION_TYPE_CPU_THREAD, counts[location],
              location);
    }
    const plan::TaskSet everybody = plan::TaskSet::all(subject_.tasks);
    out.group(nothing, OTF2_GROUP_TYPE_COMM_LOCATIONS, everybody);
    for (OTF2_CommRef id = 0; id <= subsets.size(); ++id) {
      const OTF2_GroupRef group =
          out.group(nothing, OTF2_GROUP_TYPE_COMM_GROUP, id == kWorld ? everybody : subsets[id - 1]->members());
      out.add(OTF2_GlobalDefWriter_WriteComm, id,
              out.string(id == kWorld ? "MPI_COMM_WORLD" : fmt::format("subset {}", id)), group,
              id == kWorld ? OTF2_UNDEFINED_COMM : kWorld, OTF2_COMM_FLAG_NONE);
    }
  }

  const Subject& subject_;
  ArchivePlace place_;
  ExternalSort<Record> records_;
  std::vector<Region> regions_;
  std::vector<std::vector<OTF2_RegionRef>> regions_of_site_;
  std::vector<const Group*> groups_;  ///< by number
  UsedGroups subsets_;
};

}  // namespace

std::unique_ptr<Exporter> make_otf2(const Subject& subject) { return std::make_unique<Otf2>(subject); }

}  // namespace parlance::trace

#else

namespace parlance::trace {

std::unique_ptr<Exporter> make_otf2(const Subject& /*subject*/) {
  throw Error(
      "this Parlance was built without OTF2; install version 3 or later (on Debian, libopen-trace-format2-dev and "
      "pkg-config) and build it again");
}

}  // namespace parlance::trace

#endif
