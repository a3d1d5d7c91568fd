#include "support/examples.h"

#include <algorithm>
#include <fstream>

#include "support/installation.h"

namespace parlance::support {

namespace fs = std::filesystem;

std::map<std::string, fs::path> list_examples() {
  std::map<std::string, fs::path> examples;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(shared_folder() / "examples")) {
    if (entry.path().extension() == ".ncptl") {
      examples[entry.path().stem()] = entry.path();
    }
  }
  return examples;
}

std::string summary_of_example(const fs::path& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line.substr(std::min(line.find_first_not_of("# "), line.size()));
}

}  // namespace parlance::support
