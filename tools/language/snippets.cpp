#include "tools/language/snippets.h"

namespace parlance::language {
namespace {

constexpr Snippet kStatements[] = {
    {"send", "one message", "task ${1:0} sends a ${2:1} ${3:kilobyte} message to task ${4:1}"},
    {"ping-pong", "a message there and back",
     "task ${1:0} sends a ${2:1} ${3:kilobyte} message to task ${4:1} then\n"
     "task ${4:1} sends a ${2:1} ${3:kilobyte} message to task ${1:0}"},
    {"ring", "every task sends to the next",
     "all tasks ${1:t} asynchronously send a ${2:1} ${3:kilobyte} message to task (${1:t}+1) mod num_tasks then\n"
     "all tasks await completion"},
    {"multicast", "from one task to the others",
     "task ${1:0} multicasts a ${2:1} ${3:kilobyte} message to all other tasks"},
    {"reduce", "from all tasks to all", "all tasks reduce ${1:1} ${2:doubles}"},
    {"compute", "keep the CPU busy", "${1:all tasks} compute for ${2:10} ${3:microseconds}"},
    {"log", "a column of the results", R"(task ${1:0} logs the ${2:median} of ${3:elapsed_usecs} as "${4:Time (us)}")"},
    {"measure", "time a statement, with a warm-up",
     "for ${1:1000} repetitions plus ${2:10} warmup repetitions {\n"
     "  task 0 resets its counters then\n"
     "  ${3:all tasks synchronize} then\n"
     "  task 0 logs the median of elapsed_usecs as \"${4:Time (us)}\"\n"
     "}"},
    {"for repetitions", "a counted loop", "for ${1:100} repetitions {\n  ${2:all tasks synchronize}\n}"},
    {"for seconds", "a timed loop", "for ${1:2} ${2:seconds} {\n  ${3:all tasks synchronize}\n}"},
    {"for each size", "a loop over powers of two",
     "for each ${1:size} in {1, 2, 4, ..., ${2:1M}} {\n  ${3:task 0 sends a size byte message to task 1}\n}"},
    {"if then", "a condition", "if ${1:num_tasks > 2} then {\n  ${2:all tasks synchronize}\n}"},
    {"let be while", "a name for a value",
     "let ${1:half} be ${2:num_tasks/2} while {\n  ${3:all tasks synchronize}\n}"},
    {"assert tasks", "refuse too few tasks",
     R"(assert that "${1:this test needs two tasks}" with ${2:num_tasks >= 2})"},
};

constexpr Snippet kDeclarations[] = {
    {"parameter", "a command-line option",
     R"(${1:reps} is "${2:Repetitions}" and comes from "--${1:reps}" or "-${3:r}" with default ${4:100}.)"},
    {"pattern", "a statement with a name",
     "define pattern ${1:step}(${2:size}) as {\n  ${3:task 0 sends a size byte message to task 1}\n}"},
};

}  // namespace

std::span<const Snippet> statement_snippets() { return kStatements; }
std::span<const Snippet> declaration_snippets() { return kDeclarations; }

}  // namespace parlance::language
