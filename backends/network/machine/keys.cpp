#include "backends/network/machine/keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backends/interpret/interpreter.h"
#include "backends/network/machine/quantities.h"
#include "backends/network/topology/user_text.h"
#include "compiler/source/spelling.h"
#include "runtime/values/error.h"

namespace parlance::network {
namespace {

using Fault = Quantity::Fault;

/// So that a figure still fits in one word of a command line.
constexpr std::size_t kMostPoints = 1000;

constexpr Int kKilo = 1000;
constexpr Int kMega = kKilo * kKilo;
constexpr Int kGiga = kKilo * kMega;
constexpr Int kTera = kKilo * kGiga;

// The micro sign and the Greek letter look alike, and keyboards differ in which they give.
constexpr std::array<Unit, 7> kTimeUnits{{{"ps", 1},
                                          {"ns", kKilo},
                                          {"us", kMega},
                                          {"\u00b5s", kMega, false},
                                          {"\u03bcs", kMega, false},
                                          {"ms", kGiga},
                                          {"s", kTera}}};
constexpr std::array<Unit, 6> kRateUnits{
    {{"B/s", 1}, {"kB/s", kKilo}, {"KB/s", kKilo, false}, {"MB/s", kMega}, {"GB/s", kGiga}, {"TB/s", kTera}}};
constexpr std::array<Unit, 4> kCountUnits{
    {{"", 1}, {"K", Int{1} << 10, false}, {"M", Int{1} << 20, false}, {"G", Int{1} << 30, false}}};

struct Word {
  std::string_view text;
  Int value;
};

constexpr std::array<Word, 2> kEagerWords{{{"none", kNoneEager}, {"inf", kAllEager}}};
constexpr std::array<Word, 2> kTieWords{
    {{"plus", static_cast<Int>(Tie::kPlus)}, {"simgrid", static_cast<Int>(Tie::kSimGrid)}}};
constexpr std::array<Word, 2> kShareWords{
    {{"equal", static_cast<Int>(Share::kEqual)}, {"rtt", static_cast<Int>(Share::kByLatency)}}};
constexpr std::array<Word, 2> kTruthWords{{{"false", 0}, {"true", 1}}};

/// The values of a key: words, or numbers within a range, or both.
struct Domain {
  std::string_view allowed;
  std::span<const Word> words;
  std::span<const Unit> units;
  std::string_view whole = "a whole number";
  Int least = 0;
  Int most = INT64_MAX;
};

constexpr Domain kTime{.allowed = "a time in ps, ns, us, ms or s, such as 250ns or 0.1us",
                       .units = kTimeUnits,
                       .whole = "a whole number of picoseconds"};
constexpr Domain kRate{.allowed = "a rate above 0 in B/s, kB/s, MB/s, GB/s or TB/s, such as 100MB/s",
                       .units = kRateUnits,
                       .whole = "a whole number of bytes a second",
                       .least = 1};
constexpr Domain kHeader{.allowed = "a number of bytes from 0 to 1G", .units = kCountUnits, .most = Int{1} << 30};
constexpr Domain kSize{.allowed = "a number of bytes such as 4096 or 16K", .units = kCountUnits};
constexpr Domain kPorts{.allowed = "a number from 1 to 1024, or 0 for no limit", .units = kCountUnits, .most = 1024};
constexpr Domain kTasksPerNode{
    .allowed = "a number from 1 to 64M", .units = kCountUnits, .least = 1, .most = interpret::kMostTasks};
constexpr Domain kHandshake{.allowed = "0 or 1", .units = kCountUnits, .most = 1};
constexpr Domain kEagerLimit{.allowed = "a number of bytes such as 4096 or 16K, or none (no message is eager), or inf",
                             .words = kEagerWords,
                             .units = kCountUnits};
constexpr Domain kTie{.allowed = "plus or simgrid", .words = kTieWords};
constexpr Domain kShare{.allowed = "equal or rtt", .words = kShareWords};
constexpr Domain kTruth{.allowed = "true or false", .words = kTruthWords};

struct Key {
  std::string_view name;
  const Domain* domain;
  Int (*get)(const Description&);
  void (*set)(Description&, Int);
  SizeCurve Figures::* curve = nullptr;
};

template <auto kMember>
constexpr Key figure(std::string_view name, const Domain& domain, SizeCurve Figures::* curve = nullptr) {
  return {name, &domain, [](const Description& machine) { return static_cast<Int>(machine.figures.*kMember); },
          [](Description& machine, Int value) {
            auto& member = machine.figures.*kMember;
            member = static_cast<std::remove_reference_t<decltype(member)>>(value);
          },
          curve};
}

constexpr std::array kKeys{
    figure<&Figures::send_overhead>("send_overhead", kTime),
    figure<&Figures::receive_overhead>("receive_overhead", kTime),
    figure<&Figures::gap>("gap", kTime, &Figures::gap_by_size),
    figure<&Figures::combine_per_byte>("combine_per_byte", kTime),
    figure<&Figures::touch_per_byte>("touch_per_byte", kTime),
    figure<&Figures::latency>("latency", kTime, &Figures::latency_by_size),
    figure<&Figures::hop_latency>("hop_latency", kTime),
    figure<&Figures::local_latency>("local_latency", kTime),
    figure<&Figures::bandwidth>("bandwidth", kRate, &Figures::bandwidth_by_size),
    figure<&Figures::local_bandwidth>("local_bandwidth", kRate),
    figure<&Figures::header_bytes>("header_bytes", kHeader),
    figure<&Figures::ports>("ports", kPorts),
    figure<&Figures::tasks_per_node>("tasks_per_node", kTasksPerNode),
    figure<&Figures::handshake>("handshake", kHandshake),
    figure<&Figures::eager_limit>("eager_limit", kEagerLimit),
    Key{"tie", &kTie, [](const Description& machine) { return static_cast<Int>(machine.tie); },
        [](Description& machine, Int value) { machine.tie = static_cast<Tie>(value); }},
    figure<&Figures::share>("share", kShare),
    figure<&Figures::lockstep>("lockstep", kTruth),
};

const Key& key_named(std::string_view name) { return *std::ranges::find(kKeys, name, &Key::name); }

std::string reason(const Quantity& quantity, const Domain& domain) {
  switch (quantity.fault) {
    case Fault::kNone: return quantity.value < domain.least ? "is zero" : "is too large";
    case Fault::kNegative: return "is negative";
    case Fault::kNoUnit: return "has no unit";
    case Fault::kUnknownUnit: return "has an unknown unit";
    case Fault::kNotWhole: return fmt::format("is not {}", domain.whole);
    case Fault::kTooLarge: return "is too large";
    case Fault::kMalformed: break;
  }
  return "is not allowed";
}

/// `what` names it in an error.
Int read_value(std::string_view text, const Domain& domain, std::string_view what) {
  const auto word = std::ranges::find(domain.words, source::to_lower(trimmed(text)), &Word::text);
  if (word != domain.words.end()) {
    return word->value;
  }
  const Quantity quantity =
      domain.units.empty() ? Quantity{.fault = Fault::kMalformed} : read_quantity(trimmed(text), domain.units);
  if (quantity.fault != Fault::kNone || quantity.value < domain.least || quantity.value > domain.most) {
    throw Error(fmt::format("{} {}; give {}", what, reason(quantity, domain), domain.allowed));
  }
  return quantity.value;
}

std::vector<PointText> split_points(std::string_view key, std::string_view text) {
  std::vector<PointText> points;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    const std::string_view point = text.substr(start, end - start);
    const std::size_t colon = point.find(':');
    if (colon == std::string_view::npos) {
      throw Error(fmt::format("{} by size is SIZE:VALUE,SIZE:VALUE and so on, but has {}", key, in_quotes(point)));
    }
    points.emplace_back(point.substr(0, colon), point.substr(colon + 1));
  }
  return points;
}

}  // namespace

std::vector<std::string_view> figure_keys() {
  std::vector<std::string_view> names(kKeys.size());
  std::ranges::transform(kKeys, names.begin(), &Key::name);
  return names;
}

bool can_depend_on_size(std::string_view key) { return key_named(key).curve != nullptr; }

void read_figure(Description& description, std::string_view key, std::string_view value) {
  const Key& row = key_named(key);
  if (row.curve != nullptr && value.find(':') != std::string_view::npos) {
    read_figure(description, key, split_points(key, value));
    return;
  }
  row.set(description, read_value(value, *row.domain, fmt::format("the value {} of {}", in_quotes(value), key)));
  if (row.curve != nullptr) {
    (description.figures.*row.curve).clear();
  }
}

void read_figure(Description& description, std::string_view key, std::span<const PointText> points) {
  const Key& row = key_named(key);
  if (points.empty() || points.size() > kMostPoints) {
    throw Error(fmt::format("{} is given for {} sizes; give from 1 to {}", key, points.size(), kMostPoints));
  }
  SizeCurve curve;
  for (const auto& [size, value] : points) {
    const Int bytes = read_value(size, kSize, fmt::format("the size {} of {}", in_quotes(size), key));
    curve.push_back({bytes, read_value(value, *row.domain,
                                       fmt::format("the value {} of {} at size {}", in_quotes(value), key, bytes))});
  }
  std::ranges::sort(curve, {}, &SizePoint::size);
  if (const auto twice = std::ranges::adjacent_find(curve, {}, &SizePoint::size); twice != curve.end()) {
    throw Error(fmt::format("{} is given twice for the size {}", key, twice->size));
  }
  row.set(description, (row.curve == &Figures::bandwidth_by_size ? curve.back() : curve.front()).value);
  description.figures.*row.curve = curve.size() > 1 ? std::move(curve) : SizeCurve();
}

std::vector<PointText> figure_points(const Description& description, std::string_view key) {
  std::vector<PointText> points;
  if (const Key& row = key_named(key); row.curve != nullptr) {
    for (const SizePoint& point : description.figures.*row.curve) {
      points.emplace_back(std::to_string(point.size), quantity_text(point.value, row.domain->units));
    }
  }
  return points;
}

std::string figure_text(const Description& description, std::string_view key) {
  std::string by_size;
  for (const auto& [size, value] : figure_points(description, key)) {
    by_size += fmt::format("{}{}:{}", by_size.empty() ? "" : ",", size, value);
  }
  if (!by_size.empty()) {
    return by_size;
  }
  const Key& row = key_named(key);
  const Int value = row.get(description);
  const auto word = std::ranges::find(row.domain->words, value, &Word::value);
  return word != row.domain->words.end() ? std::string(word->text) : quantity_text(value, row.domain->units);
}

}  // namespace parlance::network
