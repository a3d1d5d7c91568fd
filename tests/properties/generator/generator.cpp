#include "tests/properties/generator/generator.h"

#include <utility>

namespace parlance::test {

std::string Generator::fill(std::string_view pattern, int depth) {
  const std::string name = pattern.find("@x") != std::string_view::npos ? "x" + std::to_string(names_++) : "";
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    text += pattern[i] == '@' ? hole(pattern[++i], name, depth) : std::string(1, pattern[i]);
  }
  return text;
}

std::string Generator::hole(char letter, const std::string& name, int depth) {
  const auto with = [&](auto& member, auto meanwhile, std::string_view pattern) {
    const auto earlier = std::exchange(member, std::move(meanwhile));
    std::string text = fill(pattern, depth);
    member = earlier;
    return text;
  };
  switch (letter) {
    case 'e': return value(depth);
    case 'n': return std::to_string(below(7));
    case 'p': return below(40) == 0 ? value(depth) : fill_any({"2", "3", "(1 + @n)", "(1 + @e mod 4)"}, depth);
    case 'R': return with(draws_, true, "@e");
    case 'v': return variables_.empty() ? "num_tasks" : variables_[variables_.size() - 1 - below(variables_.size())];
    case 't': return fill_any({"0", "1", "@v", "(@v + 1)", "((@v + 1) mod num_tasks)", "(@e mod num_tasks)"}, 2);
    case 'o': return with(variables_, std::vector(variables_.data(), variables_.data() + outer_variables_), "@e");
    case 'c': return condition(depth);
    case 'r': return ranges(depth);
    case 'M': return with(variables_, std::vector<std::string>{fill("@v", 0), "(my task)", "(my task)"}, "@c");
    case 'S': return source();
    case 'T': return target();
    case 's': return with(variables_, variables_, "@S");
    case 'u': return with(variables_, variables_, "@T");
    case 'm': return messages();
    case 'k': return fill_any({"a", "a", "2", "4", "(@e mod 5 - 1)"}, 1);
    case 'a': return below(4) == 0 ? "synchronously" : "asynchronously";
    case 'b': return statement(depth);
    case 'B': return with(changes_shared_, false, "@b");
    case 'l': return std::to_string(below(loop_limit));
    case 'x': return name;
    case '+': variables_.push_back(name); return "";
    case '-': variables_.pop_back(); return "";
    case 'g': groups_.push_back(name); return "";
    default: return hole_of_addition(letter);
  }
}

// A function has parentheses of its own, since a minus sign before its name would be lost.
std::string Generator::value(int depth) {
  if (depth <= 0 || below(5) == 0) {
    return fill_any({"@v", "@v", "@v", "@n", "@n", "(-@n)", "num_tasks"}, 0);
  }
  if (draws_ && below(3) == 0) {
    return fill_any({"(random_uniform(-@n, 1 + @e mod 9))", "(random_gaussian(@e, @e))", "(random_poisson(@e mod 9))",
                     "(random_pareto(2 + @n, @p))", "(random_pareto(@p, 1, 9))"},
                    depth - 1);
  }
  if (below(3) == 0) {
    return "(" + function(depth - 1) + ")";
  }
  return fill_any({"(@e + @e)", "(@e - @e)", "(@e * @e)", "(@e / @p)", "(@e / -@p)", "(@e mod @p)", "(@e mod -@p)",
                   "(@p ** (@e mod 5 - 1))", "(@e << (@e mod 5 - 2))", "(@e >> (@e mod 5 - 2))", "(@e & @e)",
                   "(@e | @e)", "(@e xor @e)", "(not @e)", "(-@e)", "(@e - @e * @n + @n)", "(@e * 7 / @p mod 5)",
                   "(@e if @c otherwise @e)", "(@n if @c otherwise @e if @c otherwise @n)"},
                  depth - 1);
}

std::string Generator::function(int depth) {
  return fill_any({"abs(@e)",
                   "bits(@e)",
                   "cbrt(abs(@e) * 9)",
                   "ceiling(@e / 3)",
                   "factor10(@e * 37)",
                   "floor(@e / 3)",
                   "log10(@p * 4)",
                   "max(@e, @e)",
                   "min(@e, @e, @n)",
                   "max(1, 2, @n, 0, @v, 1, 2, @e)",
                   "root(@p, abs(@e))",
                   "round(@e / 4)",
                   "sqrt(abs(@e))",
                   "real(@e / 3 + @e / 2)",
                   "tree_parent(@e)",
                   "tree_parent(@e, @p)",
                   "tree_child(@e, @n mod 3)",
                   "tree_child(@e, @e, @p)",
                   "knomial_parent(@e)",
                   "knomial_child(@e, @n mod 3, 1 + @p)",
                   "knomial_children(@e, 1 + @p, 20)",
                   "mesh_neighbor((@p*, 2), @e, (@e, 0))",
                   "mesh_neighbor((2, @p*, 3), @v, (0, -1, @e))",
                   "mesh_coordinate((@p, 2, 3), @e, @n mod 3)",
                   "mesh_distance((4*, @p), @e, @e)",
                   "processor_of(@e)",
                   "task_of(@e)"},
                  depth);
}

std::string Generator::condition(int depth) {
  if (depth > 0 && below(3) == 0) {
    return fill_any({"(@c /\\ @c)", "(@c \\/ @c)", "(@c /\\ @c \\/ @c)"}, depth - 1);
  }
  return fill_any({"@v = @e", "@e <> @e", "@v < @e", "@e > @v", "@e <= @e", "@e >= @e", "@p divides @e", "@e is even",
                   "@e is odd", "@e is in @r", "@e is not in @r", "@e is in [@e, @e]", "@e is not in [@e, @n]"},
                  depth - 1);
}

std::string Generator::ranges(int depth) {
  if (depth < 0) {
    return fill("{@n, @v}", 0);
  }
  return fill_any(
      {"{@e}", "{@e, @n, @e}", "{@n, ..., @e mod 7}", "{0, 2, ..., @e mod 9}", "{7, 4, ..., @e mod 9}",
       "{-3, -1, 1, ..., @n}", "{2, 2, ..., @e}", "{1, 2, 4, ..., @e mod 20}", "{9, 3, 1, ..., -@n}",
       "{3, 5, 8, ..., @e mod 30}", "{50, 25, 12, ..., @n}", "@r, @r", "{@+@e@- for each @x in @r}",
       "{@+@e@- for each @x in @r where @+@c@-}", "{@x + inner for each @x in {0, @n} for each inner in {@x, ..., 2}}"},
      depth - 1);
}

}  // namespace parlance::test
