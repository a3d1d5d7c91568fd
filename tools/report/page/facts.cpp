#include <fmt/core.h>

#include <map>
#include <set>

#include "runtime/log/environment.h"
#include "runtime/log/lines.h"
#include "tools/report/page/markup.h"
#include "tools/report/page/sections.h"
#include "tools/results/system_differences.h"

namespace parlance::report {
namespace {

constexpr std::size_t kMostFacts = 1000;
constexpr std::size_t kLongValue = 100;

struct Fact {
  std::string key;
  std::vector<std::optional<std::string>> values;  ///< one for each subject
  bool differs = false;
};

/// Marks the words of a long value that not all the others have. If it is to be brief, it has only those.
std::string value_html(const Fact& fact, const std::string& value, bool is_brief) {
  if (!fact.differs || value.size() <= kLongValue) {
    return escaped(value, 2000);
  }
  std::map<std::string_view, std::set<std::size_t>> holders;
  std::size_t present = 0;
  for (const std::optional<std::string>& other : fact.values) {
    present += other ? 1 : 0;
    for (const std::string_view word : log::split(other ? std::string_view(*other) : "", " ")) {
      holders[word].insert(present);
    }
  }
  constexpr std::size_t kLongest = 8000;
  constexpr std::string_view kGap = "… ";
  std::string html;
  for (const std::string_view word : log::split(value, " ")) {
    if (html.size() > kLongest) {
      return html.append(kGap);
    }
    if (holders[word].size() < present) {
      html += (is_brief ? escaped(word) : element("mark", escaped(word))) + " ";
    } else if (!is_brief || present < fact.values.size()) {
      html += escaped(word) + " ";
    } else if (!html.ends_with(kGap)) {
      html += kGap;
    }
  }
  return html;
}

class Sheet {
 public:
  explicit Sheet(Subjects subjects) : subjects_(subjects) {}

  void add(std::size_t subject, const log::Entries& entries, std::string_view prefix = "") {
    for (const log::Entry& entry : entries) {
      const auto [place, is_new] = places_.try_emplace(std::string(prefix) + entry.key, facts_.size());
      if (is_new) {
        facts_.push_back({place->first, std::vector<std::optional<std::string>>(subjects_.size())});
      }
      std::optional<std::string>& value = facts_[place->second].values[subject];
      value = value ? std::move(*value) + "; " + entry.value : entry.value;
    }
  }

  void mark(const std::string& key) {
    if (const auto place = places_.find(key); place != places_.end()) {
      facts_[place->second].differs = true;
    }
  }

  [[nodiscard]] std::size_t count(bool only_differing) const {
    return only_differing ? static_cast<std::size_t>(std::ranges::count(facts_, true, &Fact::differs)) : facts_.size();
  }

  [[nodiscard]] std::string html(bool only_differing) const {
    std::vector<std::string> headings{"Fact"};
    for (const Subject& subject : subjects_) {
      headings.push_back(subject.label);
    }
    std::string rows;
    std::size_t total = 0;
    for (const Fact& fact : facts_) {
      if ((fact.differs || !only_differing) && ++total <= kMostFacts) {
        rows += row_of(fact, only_differing);
      }
    }
    return table(headings, rows, "facts") +
           (total > kMostFacts ? fmt::format("<p>And {} more.</p>", total - kMostFacts) : "");
  }

 private:
  static std::string row_of(const Fact& fact, bool is_brief) {
    const bool is_shared = std::ranges::count(fact.values, fact.values.front()) == std::ssize(fact.values);
    std::string html = element("th", escaped(fact.key, 200));
    for (const std::optional<std::string>& value : std::span(fact.values).first(is_shared ? 1 : fact.values.size())) {
      html += element("td", value ? value_html(fact, *value, is_brief) : "<span class='muted'>(absent)</span>",
                      is_shared ? fmt::format("colspan='{}'", fact.values.size()) : "");
    }
    return element("tr", html, fact.differs ? "class='differs'" : "") + "\n";
  }

  Subjects subjects_;
  std::vector<Fact> facts_;
  std::map<std::string, std::size_t> places_;
};

std::string hosts_of(const results::Run& run) {
  std::set<std::string> hosts;
  for (const results::Log& log : run.logs) {
    hosts.insert(host_of(run, log));
  }
  return joined({hosts.begin(), hosts.end()}, " ");
}

/// A page gets sent round, and coNCePTuaL logged every variable, secrets included.
log::Entries variables_of(const results::Log& log) { return log::filter_environment(log.environment); }

/// What some processors of one run say differently from the first: an odd node among many.
void add_odd_processors(const Subject& subject, const std::string& label, std::vector<std::string>& lines) {
  struct Dissent {
    const results::Log* first = nullptr;
    std::string value;
    std::size_t logs = 0;
  };
  const results::Run& run = subject.repeats.front();
  std::map<std::string_view, std::set<std::string_view>> usual;
  for (const log::Entry& entry : run.logs.front().prologue) {
    usual[entry.key].insert(entry.value);
  }
  std::map<std::string_view, Dissent> dissents;
  for (const results::Log& log : std::span(run.logs).subspan(1)) {
    for (const log::Entry& entry : log.prologue) {
      const auto known = usual.find(entry.key);
      if (known != usual.end() && !known->second.contains(entry.value)) {
        ++dissents.try_emplace(entry.key, Dissent{&log, entry.value}).first->second.logs;
      }
    }
  }
  for (const auto& [key, dissent] : dissents) {
    if (!results::is_incidental(key) && key != "Host name") {
      lines.push_back(fmt::format("{}: “{}” on processor {}, but otherwise in {}, such as “{}” on processor {} ({}).",
                                  joined({label, std::string(key)}), *usual[key].begin(), run.logs.front().processor,
                                  counted(dissent.logs, "log"), dissent.value, dissent.first->processor,
                                  host_of(run, *dissent.first)));
    }
  }
}

}  // namespace

std::string facts_html(Subjects subjects) {
  // A prediction made for the page has the facts of the host that made the page, so only its machine is of interest.
  const auto made = std::ranges::find_if(subjects, [](const Subject& subject) { return subject.predicts.has_value(); });
  const Subjects given(subjects.begin(), made);
  Sheet system(given);
  Sheet variables(given);
  Sheet endings(given);
  std::vector<std::string> odd;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const results::Log& log = given[index].first_log();
    system.add(index, {{"Hosts", hosts_of(given[index].repeats.front())}});
    system.add(index, log.prologue);
    variables.add(index, variables_of(log), "$");
    endings.add(index, log.epilogue);
    add_odd_processors(given[index], given.size() > 1 ? given[index].label : "", odd);
  }
  for (const Subject& other : given.subspan(1)) {
    for (const results::Difference& difference : system_differences(given[0].repeats[0], other.repeats[0])) {
      system.mark(difference.key);
    }
    for (const results::Difference& difference :
         results::differences(variables_of(given[0].first_log()), variables_of(other.first_log()), true)) {
      variables.mark(difference.key);
    }
  }
  std::string html;
  if (given.size() > 1 && system.count(true) + variables.count(true) == 0) {
    html += "<p>The runs' systems and options do not differ.</p>";
  }
  for (const auto& [sheet, noun] : {std::pair{&system, "fact"}, std::pair{&variables, "variable"}}) {
    if (const std::size_t count = sheet->count(true); count > 0) {
      html += details(counted(count, noun) + (count == 1 ? " that differs" : " that differ"), sheet->html(true), true);
    }
  }
  html += odd.empty() ? "" : details("Differences between processors", bullets(odd, "warnings"), true);
  html += details("All facts and options", system.html(false), given.size() == 1);
  html += variables.count(false) == 0 ? "" : details("Variables that bear on performance", variables.html(false));
  html += endings.count(false) == 0 ? "" : details("Time and resources used", endings.html(false));
  if (made != subjects.end()) {
    const Subjects predictions(made, subjects.end());
    Sheet machine(predictions);
    for (std::size_t index = 0; index < predictions.size(); ++index) {
      log::Entries entries = predictions[index].first_log().prologue;
      std::erase_if(entries, [](const log::Entry& entry) {
        return !entry.key.starts_with("Simulat") && entry.key != "Assumed figures";
      });
      machine.add(index, entries);
    }
    html += details("The simulated machine", machine.html(false), true);
  }
  return html;
}

}  // namespace parlance::report
