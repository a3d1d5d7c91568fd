#include "backends/cpp/backend_arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "runtime/values/error.h"
#include "runtime/values/mpi_operators.h"

namespace parlance::backends::cpp {
namespace {

/// Removes each `NAME=VALUE` and `NAME VALUE`, and returns the last value.
std::optional<std::string> take_value(std::string_view name, std::vector<std::string>& arguments) {
  std::optional<std::string> value;
  for (auto word = arguments.begin(); word != arguments.end();) {
    if (*word == name) {
      const bool has_value = word + 1 != arguments.end();
      value = has_value ? word[1] : "";
      word = arguments.erase(word, word + (has_value ? 2 : 1));
    } else if (word->starts_with(name) && (*word)[name.size()] == '=') {
      value = word->substr(name.size() + 1);
      word = arguments.erase(word);
    } else {
      ++word;
    }
  }
  return value;
}

bool holds(const Stack& stack, const Wrapper* wrapper) { return std::ranges::count(stack.wrappers, wrapper) > 0; }

/// What could go inside the stack's last wrapper.
std::string wrappable_names(const Stack& stack) {
  std::vector<std::string_view> names;
  std::ranges::transform(kTargets, std::back_inserter(names), &Target::backend);
  for (const Wrapper* wrapper : kWrappers) {
    if (!holds(stack, wrapper)) {
      names.push_back(wrapper->backend);
    }
  }
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

Stack read_stack(const Wrapper& outermost, std::vector<std::string> arguments) {
  Stack stack{.wrappers = {&outermost}};
  while (const auto name = take_value(stack.wrappers.back()->option, arguments)) {
    if (const auto* target = std::ranges::find(kTargets, *name, &Target::backend); target != kTargets.end()) {
      stack.target = *target;
      break;
    }
    const auto* wrapper = std::ranges::find(kWrappers, *name, &Wrapper::backend);
    if (wrapper == kWrappers.end() || holds(stack, *wrapper)) {
      throw Error(fmt::format("{} needs one of {}, but was given \"{}\"", stack.wrappers.back()->option,
                              wrappable_names(stack), *name));
    }
    stack.wrappers.push_back(*wrapper);
  }
  return stack;
}

TargetOptions read_target_options(const Stack& stack, std::vector<std::string> arguments) {
  if (stack.target == nullptr) {
    throw Error(fmt::format("the {} backend needs {}=BACKEND, with one of {}", stack.wrappers.back()->backend,
                            stack.wrappers.back()->option, wrappable_names(stack)));
  }
  TargetOptions options{.wrappers = stack.wrappers};
  for (const Wrapper* wrapper : stack.wrappers) {
    take_value(wrapper->option, arguments);
  }
  if (stack.target->uses_mpi) {
    options.reduction_operator = take_value("--reduce", arguments).value_or(options.reduction_operator);
    options.synchronous_sends = std::erase(arguments, "--ssend") > 0;
  }
  for (const std::string& word : arguments) {
    if (word == "--curses") {
      throw Error("Parlance has no --curses; to see where a program is stuck, run it with --timeout");
    }
    // Job scripts pass such words, so they cannot be an error.
    fmt::print(stderr, "warning: the {} backend ignores \"{}\"; a program's own options are given when it runs\n",
               stack.target->backend, word);
  }
  if (std::ranges::find(kReductionOperators, options.reduction_operator) == kReductionOperators.end()) {
    throw Error(fmt::format("--reduce needs one of {}, but was given \"{}\"", fmt::join(kReductionOperators, ", "),
                            options.reduction_operator));
  }
  return options;
}

std::string help_text(const Stack& stack) {
  std::string text;
  Stack outer;
  for (const Wrapper* wrapper : stack.wrappers) {
    outer.wrappers.push_back(wrapper);
    text += fmt::format("The {} backend {}. Its option:\n  {}=BACKEND  one of {}, which gets the other options\n",
                        wrapper->backend, wrapper->effect, wrapper->option, wrappable_names(outer));
  }
  if (stack.target == nullptr) {
    return text;
  }
  if (!stack.target->uses_mpi) {
    return text +
           fmt::format(
               "The {} backend has no options. It honours CXX, CC, CPPFLAGS, CXXFLAGS, CFLAGS, LDFLAGS and LIBS.\n",
               stack.target->backend);
  }
  return text +
         "Options of the c_mpi backend:\n"
         "  --ssend      send with MPI_Ssend and MPI_Issend\n"
         "  --reduce=OP  reduce with this MPI operator [default: MPI_SUM]\n"
         "It honours MPICXX, MPICC, CXX, CPPFLAGS, CXXFLAGS, CFLAGS, LDFLAGS and LIBS, and the flags with MPI "
         "before.\n";
}

}  // namespace parlance::backends::cpp
