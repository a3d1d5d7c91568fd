#include "backends/cpp/bundle.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "runtime/values/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace parlance::backends::cpp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstLine = "# A Parlance bundle: a program and its runtime.";

constexpr std::string_view kMpiCompiler = R"(# Choose the MPI with: make MPICXX=mpicxx.mpich
MPICXX ?= $(if $(findstring mpi,$(notdir $(CXX))),$(CXX),mpicxx)
COMPILER = $(MPICXX))";

constexpr std::string_view kRules = R"make(CXXFLAGS ?= -O2
CFLAGS ?= -O2

# With hwloc the logs describe the machine more fully. To do without: make HWLOC=
ifeq ($(origin HWLOC),undefined)
HWLOC := $(shell echo 'int main() { return !hwloc_get_api_version(); }' | \
  $(COMPILER) $(CPPFLAGS) -include hwloc.h -x c++ - $(LDFLAGS) -lhwloc -o /dev/null 2>/dev/null && echo yes)
endif

COMPILE = $(COMPILER) -std=c++20 -ffp-contract=off -I. $(if $(HWLOC),-DPARLANCE_HAVE_HWLOC) $(CPPFLAGS) $(CXXFLAGS)
LINK_WITH = $(LDFLAGS) $(LIBS) $(if $(HWLOC),-lhwloc) -pthread
SOURCES := program.cpp $(wildcard embedded.c runtime/*/*.cpp runtime/transport/*/*.cpp runtime/transport/*/*/*.cpp)
OBJECTS := $(addsuffix .o,$(basename $(SOURCES)))

# The logs say how the program was built. Objects from another compiler or MPI must not be mixed in.
ACCOUNT = $(subst ',,$(subst ",,$(subst \,,$(COMPILE) $(LINK_WITH))))
$(shell echo '$(ACCOUNT)' | cmp -s - .command || echo '$(ACCOUNT)' > .command)

$(PROGRAM): $(OBJECTS)
	$(COMPILER) $(CXXFLAGS) $(OBJECTS) $(LINK_WITH) -o $@

program.o: program.cpp .command
	$(COMPILE) -DPARLANCE_BUILD_COMMAND='"$(ACCOUNT)"' -c $< -o $@

%.o: %.cpp .command
	$(COMPILE) -c $< -o $@

%.o: %.c .command
	$(COMPILER) -x c -I. $(CPPFLAGS) $(CFLAGS) -c $< -o $@

clean:
	rm -f $(PROGRAM) $(OBJECTS)

.PHONY: clean
)make";

constexpr std::string_view kBoostCheck = R"make(
ifneq ($(MAKECMDGOALS),clean)
ifneq ($(shell $(COMPILE) -include boost/asio/version.hpp -E -x c++ /dev/null >/dev/null 2>&1 && echo yes),yes)
$(error $(COMPILER) cannot find Boost's headers, which the sockets transport needs. Install them (Debian: libboost-dev), \
  or name their folder with: make CPPFLAGS=-I/path/to/boost)
endif
endif
)make";

bool is_of_another_transport(const fs::path& file, const Target& target) {
  const std::string name = file;
  return name.starts_with("runtime/transport/") &&
         !name.starts_with(fmt::format("runtime/transport/{}/", target.transport));
}

/// One that means nothing to make or the shell, and is none of the bundle's own.
std::string safe_name(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
  const bool is_taken = name.empty() || name[0] == '-' || name[0] == '.' || name == "runtime" || name == "clean" ||
                        name == "Makefile" || name == "makefile" || name == "GNUmakefile" ||
                        name.starts_with("program.") || name.starts_with("embedded.");
  return is_taken ? "run_" + name : name;
}

void refuse_other_folder(const fs::path& folder) {
  const bool is_empty = std::ranges::all_of(fs::directory_iterator(folder), [](const fs::directory_entry& entry) {
    return entry.path().filename().string().starts_with(support::kDraftPrefix);
  });
  std::string line;
  if (std::ifstream makefile(folder / "Makefile"); !is_empty && (!std::getline(makefile, line) || line != kFirstLine)) {
    throw Error("the folder " + folder.string() + " is not empty and is not a bundle; name a new one");
  }
}

/// The folder's other files stay. The program leaves first and arrives last, so no mixture of two bundles builds.
void move_into_place(const fs::path& draft, const fs::path& folder) {
  for (const char* part : {"program.cpp", "embedded.c", "runtime"}) {
    if (fs::exists(fs::symlink_status(folder / part))) {
      fs::rename(folder / part, (draft / part).concat(".earlier"));
    }
  }
  for (const char* part : {"Makefile", "runtime", "embedded.c", "program.cpp"}) {
    if (fs::exists(draft / part)) {
      fs::rename(draft / part, folder / part);
    }
  }
}

void write_parts(const Emitted& emitted, const Target& target, const std::string& name, const fs::path& folder) {
  support::write_file(folder / "Makefile", fmt::format("{}\n\nPROGRAM = {}\n\n{}\n{}{}", kFirstLine, safe_name(name),
                                                       target.uses_mpi ? kMpiCompiler : "COMPILER = $(CXX)", kRules,
                                                       target.uses_boost ? kBoostCheck : ""));
  support::write_file(folder / "program.cpp", emitted.cpp);
  if (emitted.c) {
    support::write_file(folder / "embedded.c", *emitted.c);
  }
  const fs::path shared = support::shared_folder();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(shared / "runtime")) {
    const fs::path file = entry.path().lexically_relative(shared);
    if (entry.is_regular_file() && !is_of_another_transport(file, target)) {
      support::make_folder(folder / file.parent_path());
      support::copy_file(entry.path(), folder / file, support::FileKind::kData);
    }
  }
}

}  // namespace

void write_bundle(const Emitted& emitted, const Target& target, const std::string& name, const fs::path& folder) {
  support::make_folder(folder);
  refuse_other_folder(folder);
  const support::TemporaryFolder draft(folder);
  write_parts(emitted, target, name, draft.path());
  support::uninterrupted([&] { move_into_place(draft.path(), folder); });
}

}  // namespace parlance::backends::cpp
