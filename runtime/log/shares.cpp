#include "runtime/log/shares.h"

#include "runtime/values/packing.h"

namespace parlance::log {
namespace {

/// Returns the processor's host.
std::string add_share(TablePool& pool, Int processor, std::string_view share, std::span<const ExpectationSpec> specs) {
  values::Unpacker in(share);
  std::string host;
  in.get(host);
  for (std::size_t left = in.count(); left > 0; --left) {
    std::uint32_t id = 0;
    PrintedColumn column;
    in.get(id, column.heading, column.label, column.cells);
    std::vector<Across> statistics(in.count());
    for (Across& across : statistics) {
      in.get(across.aggregate, across.percentile);
    }
    pool.add_column(processor, {id, column.heading, column.label, statistics, column.cells});
  }
  std::vector<double> cells;
  for (std::uint32_t id = 0; id < specs.size(); ++id) {
    if (specs[id].looks_across) {
      in.get(cells);
      pool.add_expected(processor, id, cells);
    }
  }
  return host;
}

std::string pack_combined_table(const CombinedTable& table) {
  std::string out;
  values::pack_into(out, table.extras.size());
  for (const ExtraColumns& extra : table.extras) {
    values::pack_into(out, extra.id, extra.processor, extra.columns.size());
    for (const PrintedColumn& column : extra.columns) {
      values::pack_into(out, column.heading, column.label, column.cells, column.origins.size());
      for (const Origin& origin : column.origins) {
        values::pack_into(out, origin.first_row, origin.rows, origin.processor, origin.host);
      }
    }
  }
  values::pack_into(out, table.references.size());
  for (const auto& [id, rows] : table.references) {
    values::pack_into(out, id, rows);
  }
  return out;
}

}  // namespace

std::string pack_table_share(std::string_view host, std::span<const SharedColumn> columns, const Judge& judge,
                             std::span<const ExpectationSpec> specs) {
  std::string out;
  values::pack_into(out, host, columns.size());
  for (const SharedColumn& column : columns) {
    values::pack_into(out, column.id, column.heading, column.label, column.cells, column.across.size());
    for (const Across across : column.across) {
      values::pack_into(out, across.aggregate, across.percentile);
    }
  }
  for (std::uint32_t id = 0; id < specs.size(); ++id) {
    if (specs[id].looks_across) {
      values::pack_into(out, judge.waiting_cells(id));
    }
  }
  return out;
}

std::string combine_table_shares(std::span<const std::string> shares, std::span<const ExpectationSpec> specs) {
  TablePool pool;
  std::vector<std::string> hosts;
  for (const std::string& share : shares) {
    hosts.push_back(add_share(pool, std::ssize(hosts), share, specs));
  }
  return pack_combined_table(
      {pool.extra_columns([&](Int processor) { return hosts[static_cast<std::size_t>(processor)]; }),
       pool.references(specs)});
}

CombinedTable unpack_combined_table(std::string_view bytes) {
  values::Unpacker in(bytes);
  CombinedTable table;
  table.extras.resize(in.count());
  for (ExtraColumns& extra : table.extras) {
    in.get(extra.id, extra.processor);
    extra.columns.resize(in.count());
    for (PrintedColumn& column : extra.columns) {
      in.get(column.heading, column.label, column.cells);
      column.origins.resize(in.count());
      for (Origin& origin : column.origins) {
        in.get(origin.first_row, origin.rows, origin.processor, origin.host);
      }
    }
  }
  for (std::size_t left = in.count(); left > 0; --left) {
    std::uint32_t id = 0;
    in.get(id);
    in.get(table.references[id]);
  }
  return table;
}

std::string pack_verdicts(std::span<const Verdict> verdicts) {
  std::string out;
  for (const Verdict& verdict : verdicts) {
    values::pack_into(out, verdict.statistic, verdict.checks, verdict.failures, verdict.processors,
                      verdict.failed_processors, verdict.findings.size());
    for (const Finding& finding : verdict.findings) {
      values::pack_into(out, finding.fails, finding.comparison.value, finding.comparison.bound,
                        finding.comparison.tolerance, finding.worst_value.has_value(), finding.worst_value.value_or(0),
                        finding.processor, finding.host, finding.variables);
    }
  }
  return out;
}

std::vector<Verdict> unpack_verdicts(std::string_view bytes, std::span<const ExpectationSpec> specs) {
  values::Unpacker in(bytes);
  std::vector<Verdict> verdicts = blank_verdicts(specs);
  for (Verdict& verdict : verdicts) {
    in.get(verdict.statistic, verdict.checks, verdict.failures, verdict.processors, verdict.failed_processors);
    verdict.findings.resize(in.count());
    for (Finding& finding : verdict.findings) {
      bool has_worst_value = false;
      double worst_value = 0;
      in.get(finding.fails, finding.comparison.value, finding.comparison.bound, finding.comparison.tolerance,
             has_worst_value, worst_value, finding.processor, finding.host, finding.variables);
      finding.worst_value = has_worst_value ? std::optional(worst_value) : std::nullopt;
    }
  }
  return verdicts;
}

std::string combine_verdict_shares(std::span<const std::string> shares, std::span<const ExpectationSpec> specs) {
  std::vector<Verdict> verdicts = blank_verdicts(specs);
  for (const std::string& share : shares) {
    for (Verdict& verdict : unpack_verdicts(share, specs)) {
      Verdict& whole = verdicts[verdict.id];
      whole.merge(std::move(verdict));
    }
  }
  return pack_verdicts(verdicts);
}

}  // namespace parlance::log
