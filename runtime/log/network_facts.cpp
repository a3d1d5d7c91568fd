#include "runtime/log/network_facts.h"

#include <filesystem>

#include "runtime/log/kernel_files.h"
#include "runtime/log/lines.h"

namespace parlance::log {
namespace {

/// A host of containers has hundreds of virtual interfaces.
constexpr std::size_t kMostVirtualInterfaces = 16;

void add_detail(std::string& text, std::string_view before, std::string_view value, std::string_view after = "") {
  if (!value.empty()) {
    text.append(", ").append(before).append(value).append(after);
  }
}

void add_interfaces(const std::string& root, Entries& entries) {
  std::size_t virtual_interfaces = 0;
  int number = 0;
  for (const std::string& name : list_folder(root)) {
    const std::string folder = root + name;
    std::error_code absent;
    const std::string driver = std::filesystem::read_symlink(folder + "/device/driver", absent).filename();
    if (driver.empty() && ++virtual_interfaces > kMostVirtualInterfaces) {
      continue;
    }
    const std::string mtu = read_kernel_file(folder + "/mtu");
    if (mtu.empty()) {
      continue;  // not an interface: bonding_masters
    }
    std::string text = name;
    // The kernel gives -1, or refuses, for a link that is down or has no speed.
    const std::string speed = read_kernel_file(folder + "/speed");
    add_detail(text, "", leading_number(speed) ? speed : "", " Mb/s");
    add_detail(text, "MTU ", mtu);
    add_detail(text, "driver ", driver);
    add_detail(text, "state ", read_kernel_file(folder + "/operstate"));
    entries.push_back({"Network interface " + std::to_string(++number), text});
  }
  if (virtual_interfaces > kMostVirtualInterfaces) {
    entries.push_back(
        {"Virtual network interfaces not listed", std::to_string(virtual_interfaces - kMostVirtualInterfaces)});
  }
}

void add_infiniband(const std::string& root, Entries& entries) {
  const std::vector<std::string> adapters = list_folder(root);
  if (adapters.empty()) {
    return;
  }
  const std::string first = root + adapters.front();
  std::string model = adapters.front();
  add_detail(model, "", read_kernel_file(first + "/hca_type"));
  entries.push_back({"InfiniBand HCA", model});
  entries.push_back({"InfiniBand HCA firmware version", read_kernel_file(first + "/fw_ver")});
  entries.push_back({"InfiniBand HCA count", std::to_string(adapters.size())});
  entries.push_back({"InfiniBand link speed", read_kernel_file(first + "/ports/1/rate")});
  int number = 0;
  for (const std::string& adapter : adapters) {
    const std::string ports = root + adapter + "/ports/";
    for (const std::string& port : list_folder(ports)) {
      const std::string folder = ports + port;
      const std::string state = read_kernel_file(folder + "/state");  // `4: ACTIVE`
      std::string text = std::string(adapter).append(" port ").append(port);
      add_detail(text, "", read_kernel_file(folder + "/rate"));
      add_detail(text, "", read_kernel_file(folder + "/link_layer"));
      add_detail(text, "state ", trim(std::string_view(state).substr(state.find(':') + 1)));
      entries.push_back({"InfiniBand port " + std::to_string(++number), text});
    }
  }
}

}  // namespace

Entries network_facts(const std::string& root) {
  Entries entries;
  add_interfaces(root + "/net/", entries);
  add_infiniband(root + "/infiniband/", entries);
  return entries;
}

}  // namespace parlance::log
