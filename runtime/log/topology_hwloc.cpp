#include "runtime/log/topology.h"

#ifdef PARLANCE_HAVE_HWLOC
#include <hwloc.h>
#endif

#if defined(HWLOC_API_VERSION) && HWLOC_API_VERSION >= 0x00020100

#include <algorithm>
#include <memory>

#include "runtime/log/value_styles.h"

namespace parlance::log {
namespace {

std::vector<int> members(hwloc_const_bitmap_t set) {
  std::vector<int> numbers;
  if (hwloc_bitmap_weight(set) > 0) {  // -1 for an infinite set
    for (int number = hwloc_bitmap_first(set); number >= 0; number = hwloc_bitmap_next(set, number)) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

std::vector<Cache> caches_above(hwloc_obj_t object) {
  std::vector<Cache> caches;
  for (; object != nullptr; object = object->parent) {
    if (hwloc_obj_type_is_cache(object->type) != 0) {
      const auto& cache = object->attr->cache;
      const char* const kind = cache.type == HWLOC_OBJ_CACHE_DATA          ? " data"
                               : cache.type == HWLOC_OBJ_CACHE_INSTRUCTION ? " instruction"
                                                                           : "";
      caches.push_back({"L" + std::to_string(cache.depth) + kind, cache.size, cache.linesize, members(object->cpuset)});
    }
  }
  std::ranges::sort(caches, {}, &Cache::name);
  return caches;
}

std::string memory_policy(hwloc_topology_t machine) {
  const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> nodes(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  hwloc_membind_policy_t policy{};
  if (!nodes || hwloc_get_membind(machine, nodes.get(), &policy, HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET) != 0) {
    return "";
  }
  const std::string where = " NUMA nodes " + number_set_text(members(nodes.get()));
  switch (policy) {
    case HWLOC_MEMBIND_DEFAULT:
    case HWLOC_MEMBIND_FIRSTTOUCH: return "first touch";
    case HWLOC_MEMBIND_BIND: return "bound to" + where;
    case HWLOC_MEMBIND_INTERLEAVE: return "interleaved over" + where;
    default: return "";
  }
}

}  // namespace

std::optional<Topology> topology_from_hwloc(int cpu) {
  hwloc_topology_t machine = nullptr;
  if (hwloc_topology_init(&machine) != 0) {
    return std::nullopt;
  }
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(machine, hwloc_topology_destroy);
  // The x86 component moves this thread to every CPU in turn, which is slow and disturbs the other tasks.
  hwloc_topology_set_components(machine, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
  hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  hwloc_topology_set_icache_types_filter(machine, HWLOC_TYPE_FILTER_KEEP_ALL);
  if (hwloc_topology_load(machine) != 0) {
    return std::nullopt;
  }
  Topology topology{.source = "hwloc " HWLOC_VERSION,
                    .cpu_count = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PU),
                    .core_count = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_CORE),
                    .socket_count = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PACKAGE),
                    .caches = caches_above(hwloc_get_pu_obj_by_os_index(machine, static_cast<unsigned>(cpu))),
                    .memory_policy = memory_policy(machine)};
  for (hwloc_obj_t node = nullptr; (node = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_NUMANODE, node)) != nullptr;) {
    topology.nodes.push_back(
        {static_cast<int>(node->os_index), node->attr->numanode.local_memory, members(node->cpuset)});
  }
  std::ranges::sort(topology.nodes, {}, &NumaNode::number);
  return topology;
}

}  // namespace parlance::log

#else

std::optional<parlance::log::Topology> parlance::log::topology_from_hwloc(int /*cpu*/) { return std::nullopt; }

#endif
