#include "runtime/log/lines.h"

#include <algorithm>

namespace parlance::log {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find_first_of(separators)));
    text.remove_prefix(std::min(text.size(), pieces.back().size() + 1));
  }
  return pieces;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\r\f\v";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string without_controls(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(plain, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, ' ');
  return plain;
}

std::string in_quotes(std::string_view text) { return "\"" + without_controls(text) + "\""; }

std::string safe_line(std::string_view text) {
  std::string line = without_controls(text);
  for (const std::string_view marker : {"# Log-file template: ", "# Rank (0<=P<tasks): "}) {
    for (std::size_t at = line.find(marker, 1); at != std::string::npos; at = line.find(marker, at)) {
      line.insert(at + 1, " ");
    }
  }
  return line + "\n";
}

std::string key_line(std::string_view key, std::string_view value) {
  std::string line = "# " + std::string(key);
  std::ranges::replace(line, ':', '.');
  return safe_line(line.append(": ").append(value));
}

std::string key_lines(const Entries& entries) {
  std::string text;
  for (const Entry& entry : entries) {
    text += key_line(entry.key, entry.value);
  }
  return text;
}

}  // namespace parlance::log
