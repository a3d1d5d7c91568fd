#include "tools/studio/router.h"

#include <algorithm>
#include <array>

#include "tools/studio/files/file_routes.h"
#include "tools/studio/guard.h"
#include "tools/studio/worker/routes.h"

namespace parlance::studio {
namespace {

constexpr std::string_view kRoutePrefix = "/api/";

struct PageFile {
  std::string_view path;
  std::string_view name;
  const char* media_type;
};

constexpr std::array kPageFiles{PageFile{"/", "index.html", "text/html; charset=utf-8"},
                                PageFile{"/studio.js", "studio.js", "text/javascript; charset=utf-8"},
                                PageFile{"/studio.css", "studio.css", "text/css; charset=utf-8"}};

Response serve_page(const Router& router, const std::string& path) {
  const auto* file = std::ranges::find(kPageFiles, path, &PageFile::path);
  if (file == kPageFiles.end()) {
    return refusal(Reason::kMissing, "there is no such page");
  }
  return {.body = router.page_file(file->name), .media_type = file->media_type};
}

Response serve_route(const Router& router, std::string_view route, const std::string& body) {
  if (route == "stop") {
    router.stop_run();
    return {.body = "{}"};
  }
  if (std::optional<Response> response = answer_file_route(route, body, router.folder, router.start)) {
    return std::move(*response);
  }
  return find_route(route) != nullptr ? router.work(route, body) : refusal(Reason::kMissing, "there is no such route");
}

}  // namespace

std::optional<Response> Router::refuse(const Request& request) const {
  try {
    check_addresses(request);
    const bool is_route = request.path.starts_with(kRoutePrefix);
    if (is_route) {
      check_token(request, token);
    }
    if (is_route ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
      return refusal(Reason::kInvalid, is_route ? "a route takes POST" : "the page takes GET");
    }
    return std::nullopt;
  } catch (const Failure& failure) {
    return refusal(failure.reason(), failure.what());
  }
}

Response Router::respond(const Request& request) const {
  return catching_failures([&] {
    if (std::optional<Response> refused = refuse(request)) {
      return std::move(*refused);
    }
    if (request.body.size() > kLargestRequestBytes) {
      return refusal_of_size();
    }
    return request.path.starts_with(kRoutePrefix)
               ? serve_route(*this, std::string_view(request.path).substr(kRoutePrefix.size()), request.body)
               : serve_page(*this, request.path);
  });
}

}  // namespace parlance::studio
