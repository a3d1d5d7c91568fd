#include "tests/unit/compiler/show.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace parlance::test {
namespace {

using namespace ir;

/// The word at the enumerator's place in a list of them.
template <typename Enum>
std::string word(Enum value, const char* words) {
  std::istringstream list(words);
  std::string found;
  for (int i = 0; i <= static_cast<int>(value); ++i) {
    list >> found;
  }
  return found;
}

std::string when(bool condition, const std::string& text) { return condition ? text : ""; }

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}

  template <typename Node>
  std::string list(const std::vector<Node>& nodes, const char* separator = ", ") {
    std::string text;
    for (const Node& node : nodes) {
      text += when(&node != nodes.data(), separator) + show(node);
    }
    return text;
  }

 private:
  template <typename... Nodes>
  std::string show(const std::variant<Nodes...>& node) {
    return std::visit([this](const auto& each) { return this->show(each); }, node);
  }

  template <typename Node>
  std::string field(const char* name, const std::optional<Node>& node) {
    return node ? name + show(*node) : "";
  }

  template <typename... Parts>
  std::string form(fmt::string_view pattern, const Parts&... parts) {
    return fmt::format(fmt::runtime(pattern), show(parts)...);
  }

  std::string show(VariableId id) {
    const std::string& name = program_.variables.at(id).name;
    const auto earlier = std::count_if(program_.variables.begin(), program_.variables.begin() + id,
                                       [&](const Variable& each) { return each.name == name; });
    return name + std::string(static_cast<std::size_t>(earlier), '\'');
  }

  std::string show(const std::string& text) { return '"' + text + '"'; }
  std::string show(const Expression& e) { return show(e.node); }
  std::string show(const Literal& e) { return e.integer ? std::to_string(*e.integer) : fmt::format("~{}", e.real); }
  std::string show(const VariableUse& e) { return show(e.id); }
  std::string show(Fact e) { return word(e, "N ME PAGE"); }
  std::string show(Counter e) { return word(e, "USECS BYTES_OUT BYTES_IN BYTES MSGS_OUT MSGS_IN MSGS ERRORS"); }
  std::string show(const Unary& e) { return word(e.op, "neg not") + form("({})", *e.operand); }

  std::string show(const Chain& e) {
    std::string text = "(" + show(e.operands.front());
    for (std::size_t i = 0; i < e.operators.size(); ++i) {
      text += " " + word(e.operators[i], "+ - * / mod ** << >> & | xor") + " " + show(e.operands.at(i + 1));
    }
    return text + ")";
  }

  std::string show(const Call& e) {
    return word(e.function,
                "abs bits cbrt ceiling factor10 floor log10 max min root round sqrt real tree_parent tree_child "
                "knomial_parent knomial_child knomial_children random_uniform random_gaussian random_poisson "
                "random_pareto processor_of task_of node_of node_count bytes_for_bits") +
           "(" + list(e.arguments) + ")";
  }

  std::string show(const MeshCall& e) {
    return fmt::format("{}<{:d}{:d}{:d}>({})", word(e.function, "neighbor coordinate distance"), e.wraps[0], e.wraps[1],
                       e.wraps[2], list(e.arguments));
  }

  std::string show(const FileCall& e) {
    return when(e.is_static, "static ") +
           form("file({}, {}, {}, {}, {})", e.path, *e.column, *e.row, e.column_separators, e.row_separators);
  }

  std::string show(const Choice& e) {
    std::string text = "(";
    for (std::size_t i = 0; i < e.conditions.size(); ++i) {
      text += form("{} ? {} : ", e.conditions[i], e.values[i]);
    }
    return text + show(e.values.at(e.conditions.size())) + ")";
  }

  std::string show(const Condition& c) { return show(c.node); }
  std::string show(const Comparison& c) {
    return show(c.left) + " " + word(c.relation, "= <> < > <= >= divides") + " " + show(c.right);
  }
  std::string show(const Parity& c) { return show(c.value) + (c.odd ? " odd" : " even"); }
  std::string show(const Membership& c) { return show(c.value) + when(c.negated, " not") + " in " + list(c.ranges); }
  std::string show(const Between& c) {
    return show(c.value) + when(c.negated, " not") + form(" in [{}, {}]", c.one_end, c.other_end);
  }
  std::string show(const Junction& c) { return "[" + list(c.parts, c.needs_all ? " and " : " or ") + "]"; }

  std::string show(const Range& r) { return "{" + show(r.node) + "}"; }
  std::string show(const Sequence& r) { return list(r.terms) + field(" .. ", r.bound); }
  std::string show(const Generator& r) { return " for " + show(r.variable) + " in " + list(r.ranges); }
  std::string show(const Comprehension& r) { return show(r.value) + list(r.generators, "") + field(" if ", r.filter); }

  std::string show(const Tasks& t) { return "<" + (t.variable ? show(*t.variable) + ": " : "") + show(t.set) + ">"; }
  std::string show(const AllTasks& /*t*/) { return "all"; }
  std::string show(const OtherTasks& /*t*/) { return "others"; }
  std::string show(const OneTask& t) { return show(t.task); }
  std::string show(const ListedTasks& t) { return list(t.ranges); }
  std::string show(const TasksSuchThat& t) { return show(t.condition); }
  std::string show(const GroupMembers& t) { return "group " + show(t.group); }

  std::string show(Handling h) { return when(h != Handling::kPlain, " " + word(h, "plain touch verify")); }
  std::string show(const Place& p) {
    return when(p.unique, " unique") + field(" buffer=", p.buffer) + field(" offset=", p.offset) +
           when(p.alignment != Alignment::kNone, " " + word(p.alignment, "none aligned misaligned")) +
           field("=", p.alignment_bytes);
  }
  std::string show(const Message& m) {
    return form("[{} x {}", m.count, m.size) + when(m.asynchronous, " async") + show(m.handling) +
           when(show(m.tag) != "0", " tag=" + show(m.tag)) + show(m.place) + name(m.name) + "]";
  }
  std::string name(NameId id) { return id == kUnnamed ? "" : " named " + show(program_.operation_names.at(id - 1)); }
  std::string key(const GroupKey& k) { return field(" by ", k); }
  std::string show(const Operand& o) { return form("[{}{}{}]", o.count, o.handling, o.place); }
  std::string show(const LogValue& v) { return "value_of " + show(v.key); }
  std::string show(const Duration& d) { return fmt::format("{} x {}ns", show(d.amount), d.unit_nanoseconds); }
  std::string show(const Block& block) { return "{" + list(block, "; ") + "}"; }

  std::string show(Aggregate a) {
    return word(a,
                "all only mean harmonic geometric median mad variance deviation sum minimum maximum final percentile "
                "histogram");
  }
  std::string show(const Across& a) {
    return " across " + show(a.aggregate) + when(a.percentile != 0, fmt::format("={}", a.percentile));
  }
  std::string show(const Column& c) {
    return fmt::format("#{} {}", c.id, show(c.aggregate)) + field("=", c.percentile) +
           form(" {} as {}", c.value, c.heading) + list(c.across, "") + when(c.is_watched, " watched");
  }
  std::string show(const Expect& s) {
    const Expectation& e = program_.expectations.at(s.id);
    return form("{} expect {}", s.tasks, e.aggregate) + field("=", s.percentile) + form(" {} ", s.value) +
           word(e.test, "< > <= >= within") + field(" ", s.tolerance) + form(" {}", s.bound) + field("%", e.across) +
           form(" as {} (", e.text) + list(s.variables) + ")";
  }

  std::string show(const RandomTask& r) {
    return "random" + field(" low=", r.low) + field(" high=", r.high) + field(" not=", r.excluded);
  }
  std::string show(const Binding& b) { return form("{} = {}", b.variable, b.value); }

  std::string show(const Sentence& s) { return list(s.body, "; "); }
  std::string show(const Statement& s) { return show(s.node); }
  std::string show(const Transfer& s) {
    return (s.receivers_are_outer ? form("{} <- {}", s.receivers, s.senders)
                                  : form("{} -> {}", s.senders, s.receivers)) +
           field(" send", s.send) + field(" receive", s.receive);
  }
  std::string show(const Multicast& s) {
    return form("{} multicast {} {}", s.senders, s.receivers, s.message) + key(s.group_key);
  }
  std::string show(const Gather& s) {
    return form("{} gather {} {}", s.senders, s.receivers, s.message) + key(s.group_key);
  }
  std::string show(const Scatter& s) {
    return form("{} scatter {} {}", s.senders, s.receivers, s.message) + key(s.group_key);
  }
  std::string show(const Exchange& s) { return form("{} exchange {}", s.tasks, s.message) + key(s.group_key); }
  std::string show(const Reduce& s) {
    return show(s.contributors) + " " + word(s.form, "reduce scan exscan reduce_scatter") + " " +
           word(s.element, "integers doubles floats bytes") + field(" ", s.receivers) +
           form(" {} {}", s.input, s.result) + when(s.result_has_own_place, " own") +
           when(s.op != Operator::kDefault, " " + word(s.op, "default sum product minimum maximum")) +
           when(s.asynchronous, " async") + name(s.name) + key(s.group_key);
  }
  std::string show(const Synchronize& s) {
    return form("{} barrier", s.tasks) + when(s.asynchronous, " async") + name(s.name) + key(s.group_key);
  }
  std::string show(const Await& s) { return form("{} await", s.tasks) + name(s.name); }
  std::string show(const Output& s) { return form("{} out ", s.tasks) + list(s.items); }
  std::string show(const Log& s) { return form("{} log ", s.tasks) + list(s.columns); }
  std::string show(const ComputeAggregates& s) { return form("{} aggregate", s.tasks); }
  std::string show(const ChangeCounters& s) { return show(s.tasks) + " " + word(s.change, "reset store restore"); }
  std::string show(const Delay& s) { return form(s.sleeps ? "{} sleep {}" : "{} compute {}", s.tasks, s.duration); }
  std::string show(const TouchRegion& s) {
    return form("{} touch {} item={} times={}", s.tasks, s.region_bytes, s.item_bytes, s.times) +
           field(" items=", s.items) + field(" stride=", s.stride_bytes);
  }
  std::string show(const TouchBuffers& s) {
    return show(s.tasks) + " touch " + word(s.choice, "all current numbered") + field(" ", s.number);
  }
  std::string show(const Assign& s) { return form("{} assign", s.tasks) + field(" ", s.processor); }
  std::string show(const Execute& s) { return form("{} execute ", s.tasks) + list(s.items); }
  std::string show(const Assert& s) { return form("assert {} {}", s.text, s.condition); }
  std::string show(const If& s) {
    return form("if {} {}", s.condition, s.then) + when(!s.otherwise.empty(), " else " + show(s.otherwise));
  }
  std::string show(const Let& s) { return "let " + list(s.bindings) + " " + show(s.body); }
  std::string show(const ForEach& s) { return form("for {} in ", s.variable) + list(s.ranges) + " " + show(s.body); }
  std::string show(const Repeat& s) {
    return "repeat " + show(s.count) + field(" warm=", s.warmups) + when(s.synchronize, " sync") + " " + show(s.body);
  }
  std::string show(const TimedLoop& s) {
    return "timed " + show(s.duration) + field(" warm=", s.warmup) + when(s.synchronize, " sync") + " " + show(s.body);
  }
  std::string show(const RepeatUntilKnown& s) {
    return form("until {} to {}% limit={}", s.heading, s.percent, s.limit) + field(" warm=", s.warmups) +
           when(s.synchronize, " sync") + " " + show(s.body);
  }

  const Program& program_;
};

}  // namespace

std::string show(const ir::Program& program) { return Printer(program).list(program.sentences, " | "); }

}  // namespace parlance::test
