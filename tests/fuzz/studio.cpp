// Any bytes as a request to the studio, answered in this process and in a temporary folder.
// The first line is the route; or, if it has tabs, the method, path, host, origin and authorization. The rest is the
// body.

#include <algorithm>
#include <fstream>
#include <regex>

#include "support/files.h"
#include "tests/fuzz/target.h"
#include "tools/studio/fields.h"
#include "tools/studio/router.h"
#include "tools/studio/worker/routes.h"

namespace parlance::fuzz {
namespace {

using namespace studio;
namespace fs = std::filesystem;

constexpr std::string_view kOutsidersText = "# Not for the studio";

/// The studio's folder, with a file beside it that no request may read or change, and links to that.
class Site {
 public:
  Site() {
    fs::create_directories(root() / "inner");
    std::ofstream(outsider()) << kOutsidersText;
    std::ofstream(root() / "a.ncptl") << "all tasks synchronize.\r\n";
    std::ofstream(root() / "data.txt") << "1 2\n3 4\n";
    fs::create_symlink("../outside.ncptl", root() / "link.ncptl");
    fs::create_symlink("..", root() / "up");
  }

  [[nodiscard]] fs::path root() const { return temporary_.path() / "1/2/studio"; }
  [[nodiscard]] fs::path scratch() const { return temporary_.path(); }

  [[nodiscard]] bool is_outside_untouched() const {
    std::string text;
    std::getline(std::ifstream(outsider()), text);
    return text == kOutsidersText && std::distance(fs::directory_iterator(root().parent_path()), {}) == 2;
  }

 private:
  [[nodiscard]] fs::path outsider() const { return root().parent_path() / "outside.ncptl"; }

  support::TemporaryFolder temporary_;
};

std::string take_until(char end, std::string_view& rest) {
  std::string taken(rest.substr(0, rest.find(end)));
  rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
  return taken;
}

Request request_of(std::string_view input) {
  const std::string line = take_until('\n', input);
  if (line.find('\t') == std::string::npos) {
    return {"POST", "/api/" + line, "localhost:1", std::nullopt, "Bearer token", std::string(input)};
  }
  std::string_view head = line;
  return {take_until('\t', head), take_until('\t', head), take_until('\t', head),
          take_until('\t', head), take_until('\t', head), std::string(input)};
}

/// Even if the folder's guard were broken, no path may lead out of the temporary folder.
bool may_leave_site(const Json& body) {
  const std::string text = text_of(body);
  std::size_t climbs = 0;
  for (const std::string_view step : {"../", "up/"}) {
    for (std::size_t at = text.find(step); at != std::string::npos; at = text.find(step, at + 1)) {
      ++climbs;
    }
  }
  return climbs > 2 || text.find("\"/") != std::string::npos;
}

/// The real studio stops a long simulation by killing its worker, and has other programs draw PNG and PDF.
bool needs_other_processes(std::string_view route, const Json& body) {
  static const std::regex long_work(R"(\d[\da-z]{2}|\d[kmgte]|\*\*|<<|>>|not|\b(sec|min|hour|day|until)|png|pdf)",
                                    std::regex::icase | std::regex::optimize);
  return route == "run" || ((route == "preview" || route == "export") && std::regex_search(text_of(body), long_work));
}

}  // namespace

void try_input(std::string_view input) {
  const Request request = request_of(input);
  const Json body = Json::parse(request.body, nullptr, false);
  if (may_leave_site(body)) {
    return;
  }

  // Only saving changes the folder.
  static std::optional<Site> site;
  if (!site) {
    site.emplace();
  }
  const Folder folder(site->root());
  const Router router{.token = "token",
                      .folder = folder,
                      .page_file = [](std::string_view /*name*/) { return "{}"; },
                      .work =
                          [&](std::string_view route, const std::string& text) {
                            return needs_other_processes(route, body)
                                       ? refusal(Reason::kCancelled, "not in a fuzzer")
                                       : answer_route(*find_route(route), text, {folder, site->scratch()});
                          },
                      .stop_run = [] {}};
  const Response response = router.respond(request);

  require(Json::accept(response.body), "an answer is JSON", response.body);
  const auto says_by_itself = [&](std::string_view words) {
    return response.body.find(words) != std::string::npos && input.find(words) == std::string_view::npos;
  };
  require(response.status == 200 || !says_by_itself("a bug in Parlance"), "bad input is not taken for a bug",
          response.body);
  require(!says_by_itself(kOutsidersText), "nothing outside the folder is read");
  require(response.status != 200 || !request.path.starts_with("/api/") || request.authorization.ends_with("token"),
          "a route needs the token");
  if (request.path == "/api/save") {
    require(site->is_outside_untouched(), "nothing outside the folder is written");
    site.reset();
  }
}

}  // namespace parlance::fuzz
