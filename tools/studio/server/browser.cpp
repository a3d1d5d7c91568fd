#include "tools/studio/server/browser.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "runtime/values/error.h"
#include "support/detached.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/process.h"

namespace parlance::studio {
namespace {

constexpr std::string_view kRedirection = R"html(<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={0}">
<title>Parlance studio</title>
<a href="{0}">Open the studio</a>
)html";

/// By custom, BROWSER lists commands between colons, and %s in one stands for the page.
support::Words browser_command(const std::string& page) {
  const std::string chosen = support::variable("BROWSER");
  support::Words words = support::split_words(chosen.substr(0, chosen.find(':')), "BROWSER");
  if (words.empty()) {
    // xdg-open would start a text browser.
    if (support::variable("DISPLAY").empty() && support::variable("WAYLAND_DISPLAY").empty()) {
      throw Error("there is no display");
    }
    words = {"xdg-open"};
  }
  if (const auto place = std::ranges::find(words, "%s"); place != words.end()) {
    *place = page;
  } else {
    words.push_back(page);
  }
  return words;
}

}  // namespace

void open_browser(const std::string& address, const std::filesystem::path& private_folder) {
  const std::filesystem::path page = private_folder / "open.html";
  const support::Words words = browser_command(page);
  support::write_file(page, fmt::format(kRedirection, address));
  std::thread([browser = support::start_detached(words[0], words)] { ::waitpid(browser, nullptr, 0); }).detach();
}

}  // namespace parlance::studio
