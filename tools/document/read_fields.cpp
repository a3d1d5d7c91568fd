#include "tools/document/read_fields.h"

#include "runtime/values/overloaded.h"

namespace parlance::document {
namespace {

using syntax::TokenType;

Json of_kind(std::string_view kind) {
  Json node;
  node["kind"] = kind;
  return node;
}

class FieldReader {
 public:
  explicit FieldReader(const Passage& passage) : passage_(passage) {}

  Json read(const syntax::Statement& statement) {
    Json node = std::visit([this](const auto& each) { return this->fields(each); }, statement.node);
    return is_complete_ ? node : of_kind("text");
  }

  Json read(const syntax::Parameter& parameter) {
    Json node = of_kind("parameter");
    node["name"] = code(parameter.name);
    node["description"] = parameter.description.value;
    node["long_name"] = parameter.long_name.value;
    node["short_name"] = parameter.short_name.value;
    node["default"] = code(parameter.default_value);
    return node;
  }

 private:
  template <typename Node>
  [[nodiscard]] std::string code(const Node& node) const {
    return passage_.code(node.span);
  }

  template <typename Node>
  [[nodiscard]] std::string code(const std::vector<Node>& nodes) const {
    return passage_.code({nodes.front().span.begin, nodes.back().span.end});
  }

  void put(Json& node, const char* key, const syntax::Box<syntax::Expression>& value) const {
    if (value) {
      node[key] = code(*value);
    }
  }

  static void put(Json& node, const char* key, const std::optional<syntax::Token>& word) {
    if (word) {
      node[key] = syntax::spelling_of(word->type);
    }
  }

  void put(Json& node, const char* key, const std::optional<syntax::Quantity>& quantity) const {
    if (quantity) {
      put(node[key], "amount", quantity->amount);
      put(node[key], "unit", quantity->unit);
    }
  }

  void put(Json& node, const char* key, const syntax::Quantity& quantity) const {
    put(node[key], "amount", quantity.amount);
    put(node[key], "unit", quantity.unit);
  }

  void put_name(Json& node, const std::vector<syntax::NameClause>& names) {
    is_complete_ = is_complete_ && names.size() <= 1;
    if (!names.empty()) {
      node["name"] = names.front().name.value;
    }
  }

  [[nodiscard]] Json tasks(const syntax::Tasks& tasks) const {
    Json node;
    node["kind"] = std::visit(Overloaded{
                                  [&](const syntax::Tasks::All& all) {
                                    if (all.variable) {
                                      node["variable"] = code(*all.variable);
                                    }
                                    return "all";
                                  },
                                  [](const syntax::Tasks::AllOther&) { return "others"; },
                                  [&](const syntax::Tasks::Group& group) {
                                    node["name"] = code(group.name);
                                    return "group";
                                  },
                                  [&](const syntax::Tasks::SuchThat& such) {
                                    node["variable"] = code(such.variable);
                                    node["condition"] = code(*such.condition);
                                    return "such_that";
                                  },
                                  [&](const syntax::Tasks::Listed& listed) {
                                    node["ranges"] = code(listed.ranges);
                                    return "listed";
                                  },
                                  [&](const syntax::Tasks::One& one) {
                                    node["task"] = code(*one.number);
                                    return "one";
                                  },
                              },
                              tasks.node);
    return node;
  }

  Json attributes(const syntax::Attributes& attributes, const std::optional<syntax::Token>& timing) {
    Json node = Json::object();
    put(node, "timing", timing);
    put(node, "reuse", attributes.reuse);
    if (const auto& alignment = attributes.alignment) {
      put(node["alignment"], "how", alignment->how);
      put(node["alignment"], "size", alignment->amount);
    }
    if (const auto& handling = attributes.handling) {
      node["handling"] = std::string(handling->without ? "without " : "with ") +
                         (handling->verification ? "verification" : "data touching");
    }
    if (const auto& tag = attributes.tag) {
      node["tag"] = std::visit(Overloaded{[&](const syntax::String& text) { return code(text); },
                                          [&](const auto& value) { return code(*value); }},
                               tag->value);
    }
    if (const auto& place = attributes.place) {
      Json& buffer = node["buffer"] = Json::object();
      put(buffer, "number", place->buffer);
      put(buffer, "offset", place->offset);
    }
    put_name(node, attributes.names);
    return node;
  }

  Json transfer(std::string_view kind, const syntax::Message& message, const syntax::Tasks* peers) {
    Json node = of_kind(kind);
    Json& fields = node["message"] = attributes(message.attributes, message.timing);
    put(fields, "count", message.count.value);
    put(fields, "size", message.size);
    if (peers != nullptr) {
      node["peers"] = tasks(*peers);
    }
    return node;
  }

  template <typename Other>
  Json fields(const Other& /*other*/) {
    is_complete_ = false;
    return {};
  }

  Json fields(const syntax::Box<syntax::Simple>& simple) {
    Json node = std::visit([this](const auto& action) { return this->fields(action); }, simple->action);
    node["tasks"] = tasks(simple->subject);
    put(node, "grouped_by", simple->group_key);
    return node;
  }

  Json fields(const syntax::Send& send) {
    Json node = transfer("send", send.message, &send.receivers);
    if (send.unsuspecting) {
      node["unsuspecting"] = true;
    }
    if (Json changes = send.changes ? attributes(send.changes->attributes, send.changes->timing) : Json();
        !changes.empty()) {
      node["receiving"] = std::move(changes);
    }
    return node;
  }

  Json fields(const syntax::Receive& each) { return transfer("receive", each.message, &each.senders); }
  Json fields(const syntax::Multicast& each) { return transfer("multicast", each.message, &each.receivers); }
  Json fields(const syntax::Gather& each) { return transfer("gather", each.message, &each.receivers); }
  Json fields(const syntax::Scatter& each) { return transfer("scatter", each.message, &each.receivers); }
  Json fields(const syntax::Exchange& each) { return transfer("exchange", each.message, nullptr); }

  Json fields(const syntax::Reduce& reduce) {
    is_complete_ = !reduce.result && reduce.operators.size() <= 1;
    Json node = of_kind(reduce.form == Reducing::kWhole     ? "reduce"
                        : reduce.form == Reducing::kScan    ? "scan"
                        : reduce.form == Reducing::kScatter ? "reduce_scatter"
                                                            : "exclusive_scan");
    Json& values = node["values"] = attributes(reduce.input.attributes, reduce.timing);
    put(values, "count", reduce.input.elements->count.value);
    put(values, "type", reduce.input.elements->type);
    if (!reduce.operators.empty()) {
      put(node, "operator", reduce.operators.front());
    }
    if (reduce.receivers) {
      node["peers"] = tasks(*reduce.receivers);
    }
    return node;
  }

  Json fields(const syntax::Synchronize& synchronize) {
    Json node = of_kind("synchronize");
    put(node, "timing", synchronize.timing);
    put_name(node, synchronize.names);
    return node;
  }

  static Json fields(const syntax::Await& await) {
    Json node = of_kind("await");
    if (await.name) {
      node["name"] = await.name->value;
    }
    return node;
  }

  Json fields(const syntax::Delay& delay) {
    Json node = of_kind(delay.verb.type == TokenType::kSleeps ? "sleep" : "compute");
    put(node, "duration", delay.duration);
    return node;
  }

  Json fields(const syntax::TouchRegion& touch) {
    Json node = of_kind("touch");
    put(node, "items", touch.items);
    put(node, "size", touch.size);
    put(node, "times", touch.times);
    put(node, "stride", touch.stride);
    if (touch.random_stride) {
      node["stride"] = "random";
    }
    return node;
  }

  static Json fields(const syntax::FixedAction& action) {
    switch (action.verb.type) {
      case TokenType::kResets: return of_kind("reset");
      case TokenType::kStores: return of_kind("store");
      case TokenType::kRestores: return of_kind("restore");
      default: return of_kind("aggregate");
    }
  }

  Json fields(const syntax::Log& log) {
    Json node = of_kind("log");
    for (const syntax::Column& each : log.columns) {
      Json& column = node["columns"].emplace_back();
      column["value"] = code(each.measure.value);
      column["heading"] = each.heading.string.value;
      if (!each.measure.statistics.empty()) {
        column["aggregate"] = code(each.measure.statistics);
      } else if (const auto& opening = each.measure.opening; opening && opening->type != TokenType::kEach) {
        column["aggregate"] = opening->type == TokenType::kThe ? "only" : "histogram";
      }
      if (each.heading.is_lookup) {
        column["lookup"] = true;
      }
      if (!each.across.empty()) {
        column["across"] = code(each.across);
      }
    }
    return node;
  }

  static Json fields(const syntax::Block& /*block*/) { return of_kind("block"); }

  Json fields(const syntax::ForEach& loop) {
    Json node = of_kind("for_each");
    node["variable"] = code(loop.variable);
    node["ranges"] = code(loop.ranges);
    return node;
  }

  Json fields(const syntax::Loop& loop) {
    // AT MOST and UNTIL are right only together, and the fields have no way to be wrong about that.
    is_complete_ = loop.at_most.has_value() == (loop.until != nullptr);
    const bool is_counted = loop.length.unit.type == TokenType::kRepetitions;
    Json node = of_kind(is_counted ? "repeat" : "timed");
    if (is_counted) {
      put(node, "count", loop.length.amount);
      if (loop.warmup) {
        put(node, "warmups", loop.warmup->amount);
      }
    } else {
      put(node, "duration", loop.length);
      put(node, "warmup", loop.warmup);
    }
    if (loop.synchronize) {
      node["synchronize"] = true;
    }
    if (loop.until) {
      node["until"]["heading"] = loop.until->heading.value;
      node["until"]["percent"] = code(loop.until->percent);
    }
    return node;
  }

  Json fields(const syntax::Let& let) {
    Json node = of_kind("let");
    node["bindings"] = code(let.bindings);
    return node;
  }

  Json fields(const syntax::If& branch) {
    Json node = of_kind("if");
    node["condition"] = code(*branch.condition);
    return node;
  }

  const Passage& passage_;
  bool is_complete_ = true;
};

}  // namespace

Json fields_of(const syntax::Statement& statement, const Passage& passage) {
  return FieldReader(passage).read(statement);
}

Json fields_of(const syntax::Declaration& declaration, const Passage& passage) {
  const auto* parameter = std::get_if<syntax::Parameter>(&declaration.node);
  return parameter != nullptr ? FieldReader(passage).read(*parameter) : of_kind("text");
}

}  // namespace parlance::document
