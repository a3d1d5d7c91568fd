#include <sched.h>

#include "runtime/log/environment.h"
#include "runtime/log/network_facts.h"
#include "runtime/log/topology.h"
#include "tests/unit/log/log_fixture.h"

namespace parlance::log {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using Facts = LogTest;

std::string logged(const std::string& name, const std::string& value) {
  const Entries kept = filter_environment({{name, value}});
  return kept.empty() ? "(left out)" : kept.front().value;
}

TEST(Environment, KeepsWhatBearsOnPerformance) {
  EXPECT_EQ(logged("OMPI_MCA_btl", "self,vader"), "self,vader");
  EXPECT_EQ(logged("PATH", "/bin:/opt/python@3/bin"), "/bin:/opt/python@3/bin");
  EXPECT_EQ(logged("OMPI_MCA_uri", "1.0;tcp://10.0.0.1:5"), "1.0;tcp://10.0.0.1:5");
  EXPECT_EQ(logged("HOME", "/home/u"), "(left out)");
  EXPECT_THAT(
      filter_environment(
          {{"MY_A", "1"}, {"MY_TOKEN", "2"}, {"OTHER", "3"}, {"PARLANCE_LOG_ENV", "X,MY_*"}, {"PARLANCE_RUN_ID", "4"}}),
      ElementsAre(Entry{"MY_A", "1"}, Entry{"MY_TOKEN", "(hidden)"}, Entry{"PARLANCE_LOG_ENV", "X,MY_*"}));
}

TEST(Environment, HidesSecrets) {
  for (const char* name : {"SLURM_JWT", "OMPI_MCA_orte_precondition_transports", "UCX_api_key", "PARLANCE_DB_PASS",
                           "FI_PSM2_UUID", "NCPTL_PASSWORD", "I_MPI_AUTH"}) {
    EXPECT_EQ(logged(name, "x"), "(hidden)") << name;
  }
  EXPECT_EQ(logged("UCX_X", "https://me:p@s/s@host/x b://t@h"), "https://(hidden)@host/x b://(hidden)@h");
  EXPECT_EQ(logged("UCX_X", "me:pw@host"), "(hidden)@host");
  EXPECT_EQ(logged("UCX_X", "https://host/?a=1&token=x"), "https://host/?a=1&token=(hidden)");
  EXPECT_EQ(logged("SLURM_EXPORT_ENV", "ALL,MY_SECRET=a,b"), "ALL,MY_SECRET=(hidden)");
  EXPECT_EQ(logged("OMPI_ARGV", "-n 3 --password x"), "-n 3 --password (hidden)");
}

TEST_F(Facts, DescribeThisMachine) {
  set_variable("OMP_TEST", "1");
  set_variable("OMP_TEST_TOKEN", "open sesame");
  facts = gather_system_facts();
  const ProcessorLog log = open();
  for (const char* key : {"Executable name", "Operating system", "Kernel", "CPU architecture", "Physical memory",
                          "CPU frequency governor", "Thread affinity (CPU numbers)", "Log creator"}) {
    EXPECT_NE(log.value_of(key), "") << key;
  }
  EXPECT_EQ(log.value_of("Host name"), host_name());
  EXPECT_THAT(read().find("Dynamic libraries used").value(), HasSubstr("/libc"));
  EXPECT_THAT(read().find("Timer overhead").value(), MatchesRegex("[0-9.]+ nanoseconds"));
  EXPECT_THAT(read().environment, Contains(Entry{"OMP_TEST", "1"}));
  EXPECT_THAT(text(), Not(HasSubstr("open sesame")));
  EXPECT_EQ(log.value_of("OMP_TEST_TOKEN"), "open sesame");

  set_variable("NCPTL_FAST_INIT", "1");
  facts = gather_system_facts();
  EXPECT_EQ(open().value_of("Timer overhead"), "");
  EXPECT_THAT(read().warnings, Contains(HasSubstr("Timer quality was not evaluated")));
}

TEST_F(Facts, ComeFromSysfsWithoutHwloc) {
  write("cpu/online", "0-7\n");
  for (int cpu = 0; cpu < 8; ++cpu) {
    const std::string base = "cpu/cpu" + std::to_string(cpu) + "/topology/";
    write(base + "thread_siblings_list", std::to_string(cpu % 4) + "," + std::to_string(cpu % 4 + 4));
    write(base + "core_siblings_list", cpu % 4 < 2 ? "0-1,4-5" : "2-3,6-7");
  }
  for (const auto& [name, value] : Entries{{"level", "1"},
                                           {"type", "Data"},
                                           {"size", "48K"},
                                           {"coherency_line_size", "64"},
                                           {"shared_cpu_list", "1,5"}}) {
    write("cpu/cpu5/cache/index0/" + name, value + "\n");
  }
  write("node/node1/cpulist", "2-3,6-7\n");
  write("node/node1/meminfo", "Node 1 MemTotal:    2 kB\n");

  const Topology topology = topology_from_sysfs(folder, 5);
  EXPECT_THAT((std::vector{topology.cpu_count, topology.core_count, topology.socket_count}), ElementsAre(8, 4, 2));
  EXPECT_THAT(topology.caches, ElementsAre(Cache{"L1 data", 49152, 64, {1, 5}}));
  EXPECT_THAT(topology.nodes, ElementsAre(testing::FieldsAre(1, 2048, ElementsAre(2, 3, 6, 7))));
  EXPECT_THAT(cores_of(folder, {1, 5, 6}), ElementsAre(1, 2));
}

TEST_F(Facts, IncludeInterfacesAndInfiniBand) {
  for (const auto& [name, value] : Entries{{"net/lo/mtu", "65536"},
                                           {"net/lo/speed", "-1"},
                                           {"net/eth0/mtu", "9000"},
                                           {"net/eth0/speed", "25000"},
                                           {"net/eth0/device/x", ""},
                                           {"net/bonding_masters", ""},
                                           {"infiniband/mlx5_0/fw_ver", "20.1"},
                                           {"infiniband/mlx5_0/ports/1/rate", "200 Gb/sec (4X HDR)"},
                                           {"infiniband/mlx5_0/ports/1/state", "4: ACTIVE"}}) {
    write(name, value + "\n");
  }
  std::filesystem::create_symlink("../drivers/ice", folder + "net/eth0/device/driver");
  EXPECT_EQ(key_lines(network_facts(folder)),
            "# Network interface 1: lo, MTU 65536\n"
            "# Network interface 2: eth0, 25000 Mb/s, MTU 9000, driver ice\n"
            "# InfiniBand HCA: mlx5_0\n"
            "# InfiniBand HCA firmware version: 20.1\n"
            "# InfiniBand HCA count: 1\n"
            "# InfiniBand link speed: 200 Gb/sec (4X HDR)\n"
            "# InfiniBand port 1: mlx5_0 port 1, 200 Gb/sec (4X HDR), state ACTIVE\n");
}

TEST(Cores, FollowTheAffinityMask) {
  cpu_set_t before;
  ASSERT_EQ(::sched_getaffinity(0, sizeof before, &before), 0);
  const int cpu = allowed_cpus().back();
  cpu_set_t one{};
  CPU_SET(cpu, &one);
  ASSERT_EQ(::sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_THAT(allowed_cpus(), ElementsAre(cpu));
  EXPECT_THAT(usable_cores(), ElementsAre(testing::Le(cpu)));
  ::sched_setaffinity(0, sizeof before, &before);
}

TEST(ExecutionIds, AreFreshUuids) {
  EXPECT_THAT(new_execution_id(), MatchesRegex("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"));
  EXPECT_NE(new_execution_id(), new_execution_id());
}

}  // namespace
}  // namespace parlance::log
