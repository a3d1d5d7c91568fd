#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::test {

/// Writes random pieces of programs, the same for a seed on any machine. All of them compile; a few fail when planned.
class Generator {
 public:
  /// The pieces may use `variables`.
  explicit Generator(std::uint64_t seed, std::vector<std::string> variables = {})
      : random_(seed), variables_(std::move(variables)) {}

  /// Fills the holes in a pattern from the left, nesting at most `depth` deep.
  ///
  ///     @e value     @n small number   @p positive value, with few exceptions   @R value that may be random
  ///     @v variable  @t likely task    @o value without the statement's own variables
  ///     @c condition @r ranges         @M condition that may use MY TASK
  ///     @S source    @T target         @s, @u the same, their variable left out of scope
  ///     @m messages  @k count          @a timing, mostly asynchronous
  ///     @b statement @B one that changes nothing that all tasks share            @l loop count
  ///     @G GROUPED BY, or nothing      @N timing and @Z name, which go together  @E elements and operator
  ///     @x a name of the pattern's own, which @+ brings into scope and @- takes out; @g makes it a group
  std::string fill(std::string_view pattern, int depth);

  /// The same for one of several patterns.
  std::string fill_any(std::initializer_list<std::string_view> patterns, int depth) {
    return fill(patterns.begin()[below(patterns.size())], depth);
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }

  /// Loops are done fewer times than this.
  std::size_t loop_limit = 5;

  /// Whether statements include what language 2.0 adds. A program must then give the names "a" and "b" somewhere.
  bool uses_additions = false;

 private:
  std::string hole(char letter, const std::string& name, int depth);

  // generator.cpp
  std::string value(int depth);
  std::string function(int depth);
  std::string condition(int depth);
  std::string ranges(int depth);

  // generator_statements.cpp
  std::string source();
  std::string target();
  std::string group();
  std::string messages();
  std::string statement(int depth);
  std::string control(int depth);
  std::string transfer();
  std::string collective();
  std::string local();

  // generator_additions.cpp
  std::string addition(int depth);
  std::string hole_of_addition(char letter);

  std::mt19937_64 random_;
  std::vector<std::string> variables_;
  std::vector<std::string> groups_;
  std::size_t outer_variables_ = 0;
  int names_ = 0;
  bool draws_ = false;
  bool is_asynchronous_ = false;
  bool changes_shared_ = true;
};

}  // namespace parlance::test
