#include "backends/explain/page.h"

#include <fmt/core.h>

namespace parlance::explain {
namespace {

constexpr std::string_view kPage = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '{hash}'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}<script>{script}</script>
</body>
</html>
)html";

}  // namespace

std::string html_of(const Page& page) {
  return fmt::format(kPage, fmt::arg("hash", page.script_hash), fmt::arg("title", page.title),
                     fmt::arg("style", page.style), fmt::arg("body", page.body), fmt::arg("script", page.script));
}

}  // namespace parlance::explain
