#pragma once

// What processors send each other to end a table together and to agree on verdicts. Each packs a share; one combines
// all shares, in the order of the processors; each unpacks the result.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/across.h"
#include "runtime/log/judge.h"
#include "runtime/log/verdict.h"

namespace parlance::log {

struct CombinedTable {
  std::vector<ExtraColumns> extras;
  References references;
};

[[nodiscard]] std::string pack_table_share(std::string_view host, std::span<const SharedColumn> columns,
                                           const Judge& judge, std::span<const ExpectationSpec> specs);
[[nodiscard]] std::string combine_table_shares(std::span<const std::string> shares,
                                               std::span<const ExpectationSpec> specs);
[[nodiscard]] CombinedTable unpack_combined_table(std::string_view bytes);

[[nodiscard]] std::string pack_verdicts(std::span<const Verdict> verdicts);
[[nodiscard]] std::string combine_verdict_shares(std::span<const std::string> shares,
                                                 std::span<const ExpectationSpec> specs);
[[nodiscard]] std::vector<Verdict> unpack_verdicts(std::string_view bytes, std::span<const ExpectationSpec> specs);

}  // namespace parlance::log
