#include "backends/stats/matrix_text.h"

#include <fmt/core.h>

#include <algorithm>

namespace parlance::stats {
namespace {

constexpr Int kMostShownSingly = 16;
constexpr Int kMostBlocks = 8;
constexpr std::size_t kHeaviestPairs = 5;

std::string counted(Count count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string volume_text(const Volume& volume) {
  return counted(volume.messages, "message") + ", " + counted(volume.bytes, "byte");
}

std::string range_text(Int begin, Int end) {
  return end - begin == 1 ? std::to_string(begin) : fmt::format("{}-{}", begin, end - 1);
}

std::string totals_text(const TrafficMatrix& matrix) {
  const TrafficMatrix::Totals& totals = matrix.totals();
  std::string text = fmt::format("Tasks:       {}\nSent:        {}\n", matrix.tasks(), volume_text(totals.sent));
  if (totals.to_self.messages > 0) {
    text += fmt::format("To oneself:  {} more\n", volume_text(totals.to_self));
  }
  if (const Int cut = bisection_of(matrix.tasks()); cut > 0) {
    text += fmt::format("Bisection:   {} between processors {} and {}\n", volume_text(totals.crossings),
                        range_text(0, cut), range_text(cut, matrix.tasks()));
  }
  if (totals.reductions > 0 || totals.barriers > 0) {
    text += fmt::format("Not counted: {}, {}\n", counted(static_cast<Count>(totals.reductions), "reduction"),
                        counted(static_cast<Count>(totals.barriers), "barrier"));
  }
  return text;
}

std::string grid_text(const Grid& grid, Int tasks, const char* title, Count Volume::* measure) {
  const auto label = [&](Int index) {
    return range_text(index * grid.block, std::min(tasks, (index + 1) * grid.block));
  };
  std::vector<std::string> lines(static_cast<std::size_t>(grid.side) + 1);
  const auto add_column = [&](const std::string& heading, auto cell_of) {
    std::vector<std::string> cells{heading};
    for (Int from = 0; from < grid.side; ++from) {
      cells.push_back(cell_of(from));
    }
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line] += fmt::format("  {:>{}}", cells[line], width);
    }
  };
  add_column("", label);
  for (Int to = 0; to < grid.side; ++to) {
    // A row's label gives the whole block, so a column's can be narrow.
    add_column(fmt::format("{}{}", to * grid.block, grid.block > 1 && to * grid.block + 1 < tasks ? "-" : ""),
               [&](Int from) {
                 const Volume& cell = grid.at(from, to);
                 return cell.messages == 0 ? "." : fmt::format("{}", cell.*measure);
               });
  }
  std::string text =
      fmt::format("\n{} from each row's {} to each column's:\n", title, grid.block > 1 ? "processors" : "processor");
  for (const std::string& line : lines) {
    text += line + '\n';
  }
  return text;
}

/// What blocks hide.
std::string pairs_text(const TrafficMatrix& matrix) {
  struct Pair {
    Int source;
    TrafficMatrix::Cell cell;
  };
  const auto is_heavier = [](const Pair& one, const Pair& other) {
    return std::pair(one.cell.bytes, one.cell.messages) > std::pair(other.cell.bytes, other.cell.messages);
  };
  std::vector<Pair> heaviest;
  std::size_t pairs = 0;
  std::size_t fewest = matrix.row(0).size();
  std::size_t most = 0;
  for (Int source = 0; source < matrix.tasks(); ++source) {
    const std::span<const TrafficMatrix::Cell> row = matrix.row(source);
    pairs += row.size();
    fewest = std::min(fewest, row.size());
    most = std::max(most, row.size());
    for (const TrafficMatrix::Cell& cell : row) {
      const Pair pair{source, cell};
      heaviest.insert(std::ranges::upper_bound(heaviest, pair, is_heavier), pair);
      heaviest.resize(std::min(heaviest.size(), kHeaviestPairs));
    }
  }
  std::string text =
      fmt::format("\n{} with traffic; each processor sends to {}. The heaviest:\n", counted(pairs, "pair"),
                  fewest == most ? std::to_string(most) : fmt::format("between {} and {}", fewest, most));
  for (const Pair& pair : heaviest) {
    text += fmt::format("  {} -> {}: {}\n", pair.source, pair.cell.key, volume_text(pair.cell.volume()));
  }
  return text;
}

}  // namespace

std::string matrix_text(const TrafficMatrix& matrix) {
  std::string text = totals_text(matrix);
  if (matrix.totals().sent.messages + matrix.totals().to_self.messages == 0) {
    return text;
  }
  const Grid grid = matrix.grid(matrix.tasks() <= kMostShownSingly ? kMostShownSingly : kMostBlocks);
  text += grid_text(grid, matrix.tasks(), "Bytes", &Volume::bytes);
  text += grid_text(grid, matrix.tasks(), "Messages", &Volume::messages);
  return grid.block > 1 ? text + pairs_text(matrix) : text;
}

}  // namespace parlance::stats
