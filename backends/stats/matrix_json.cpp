#include "backends/stats/matrix_json.h"

#include <fmt/format.h>

#include <iterator>
#include <string>

namespace parlance::stats {
namespace {

std::string members_of(const Volume& volume) {
  return fmt::format(R"("messages": {}, "bytes": {})", volume.messages, volume.bytes);
}

}  // namespace

void write_json_members(const TrafficMatrix& matrix, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  const TrafficMatrix::Totals& totals = matrix.totals();
  std::string text =
      fmt::format(R"(,
  "messages": {},
  "bytes": {},
  "to_self": {{{}}},
  "bisection": {{"cut": {}, {}}},
  "reductions": {},
  "barriers": {},
  "matrix": [)",
                  totals.sent.messages, totals.sent.bytes, members_of(totals.to_self), bisection_of(matrix.tasks()),
                  members_of(totals.crossings), totals.reductions, totals.barriers);
  bool is_first = true;
  for (Int source = 0; source < matrix.tasks(); ++source) {
    for (const TrafficMatrix::Cell& cell : matrix.row(source)) {
      text += is_first ? "\n" : ",\n";
      is_first = false;
      fmt::format_to(std::back_inserter(text), R"(    {{"source": {}, "target": {}, "messages": {}, "bytes": {}}})",
                     source, cell.key, cell.messages, cell.bytes);
      if (text.size() >= kPieceBytes) {
        write(text);
        text.clear();
      }
    }
  }
  write(text + (is_first ? "]" : "\n  ]"));
}

}  // namespace parlance::stats
