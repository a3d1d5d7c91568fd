#include <fmt/core.h>

#include <list>

#include "backends/cpp/expressions.h"

namespace parlance::backends::cpp {

Lines Expressions::ranges(const std::vector<ir::Range>& ranges, const std::string& name) {
  Lines lines{"Ranges " + name + ";"};
  for (const ir::Range& range : ranges) {
    append(lines, std::visit([&](const auto& node) { return add_range(node, name); }, range.node));
  }
  return lines;
}

Lines Expressions::add_range(const ir::Sequence& sequence, const std::string& name) {
  const auto list = [&](Context context) {
    Lines items;
    for (const ir::Expression& term : sequence.terms) {
      items.push_back(value(term, context));
    }
    if (sequence.bound) {
      items.push_back(value(*sequence.bound, context));
    }
    return "{" + join(items, ", ") + "}";
  };
  if (!sequence.bound) {
    return {fmt::format("{}.add({});", name, list(Context::kInteger))};
  }
  const std::string call = fmt::format("{}.add_progression({})", name, list(Context::kInteger));
  if (sequence.terms.size() < 3) {
    return {call + ";"};
  }
  return {"if (!" + call + ") {", fmt::format("{}.settle({});", name, list(Context::kReal)), "}"};
}

Lines Expressions::add_range(const ir::Comprehension& comprehension, const std::string& name) {
  Lines lines;
  std::list<Names::Declared> variables;
  for (const ir::Generator& generator : comprehension.generators) {
    const std::string source = names_.temporary("values");
    append(lines, ranges(generator.ranges, source));
    lines.push_back(
        fmt::format("for (const Int {} : {}) {{", variables.emplace_back(names_, generator.variable).name(), source));
  }
  if (comprehension.filter) {
    lines.push_back("if (" + condition(*comprehension.filter) + ") {");
  }
  lines.push_back(fmt::format("{}.add({});", name, integer(comprehension.value)));
  lines.insert(lines.end(), variables.size() + (comprehension.filter ? 1 : 0), "}");
  return lines;
}

}  // namespace parlance::backends::cpp
