#include <algorithm>

#include "tools/language/glossary.h"

namespace parlance::language {
namespace {

constexpr Entry kEntries[] = {
    // Declarations
    {"require, require language version", R"(require language version "1.5")",
     "Documents the version that the program was written for: 1.5 or 2.0."},
    {"comes from, with default", R"(NAME is "description" and comes from "--long" or "-s" with default VALUE)",
     "Declares a parameter, which is set on the command line and is the same on every task."},
    {"define, define pattern", "define pattern NAME(PARAMETERS) as STATEMENT",
     "Names a statement, for 'perform'. It sees its own parameters, the program's, and earlier patterns."},
    {"the backend declares", R"(the backend declares "code")", "Puts C code at file scope in the built program."},

    // Control
    {"then", "STATEMENT then STATEMENT",
     "Each task does its share of the first statement and then of the second; nothing synchronizes. After the "
     "condition of an 'if', it introduces the branch."},
    {"for", "for N repetitions STATEMENT, or for DURATION STATEMENT",
     "Repeats one statement so many times, or for about so long. Put braces round several."},
    {"repetitions", "for N repetitions STATEMENT",
     "Does the statement N times, or not at all if N is 0 or less. Put braces round several."},
    {"for each", "for each NAME in RANGES STATEMENT",
     "Goes through the values of the ranges, such as {1, 2, 4, ..., 1M}. Inside a range it generates values."},
    {"where", "{VALUE for each NAME in RANGES where CONDITION}",
     "Keeps only the values for which the condition holds."},
    {"plus, warmup, warmup repetitions", "plus N warmup repetitions",
     "Runs the body beforehand without output or logging, then puts the counters and the clock back."},
    {"and a synchronization", "and a synchronization", "A barrier of all tasks between the warm-up and the loop."},
    {"for at most, or until, is known to", R"(for at most N repetitions or until "heading" is known to P percent)",
     "Stops once the 95% confidence interval of that column's median is within P percent of it. This is tested after "
     "32 iterations and at each doubling."},
    {"if, otherwise", "if CONDITION then STATEMENT [otherwise STATEMENT], or X if CONDITION otherwise Y",
     "Chooses a statement or a value. 'otherwise' goes to the nearest 'if'."},
    {"let, be, while", "let NAME be VALUE [and NAME be VALUE] while STATEMENT",
     "Binds a value, a group of tasks or a random task for one statement. Each binding sees those before it."},
    {"perform", "perform NAME(ARGUMENTS)", "Means the pattern's body, written out here."},
    {"assert, assert that", R"(assert that "text" with CONDITION)",
     "If the condition is false, the program shows the text and stops before anything runs."},

    // Tasks
    {"task", "task VALUE, tasks RANGES, or tasks NAME such that CONDITION",
     "Tasks are numbered from 0 to num_tasks-1. Another number names nobody, and what involves it is skipped."},
    {"all tasks", "all tasks [NAME]", "Every task. The variable holds the task's number until the statement ends."},
    {"all other tasks", "all other tasks", "Every task but the sender. Only receivers can be described so."},
    {"such that", "tasks NAME such that CONDITION", "The tasks for whose number the condition holds."},
    {"task group, group", "task group NAME",
     "The tasks that 'let NAME be tasks ...' chose. In this statement NAME is also the number of each."},
    {"my task", "my task", "The task's own number. It is allowed only in the condition of an 'if' statement."},
    {"a random task, other than, less than, greater than, but not",
     "a random task [other than X | less than X | greater than X | in [X, Y]] [but not X]",
     "Drawn anew each time the 'let' is reached. All tasks get the same one, or -1 if there is no candidate."},
    {"grouped by", "TASKS grouped by VALUE", "Makes one collective for each value, all at once, like MPI_Comm_split."},
    {"is assigned to processor, is assigned to a random processor",
     "TASKS are assigned to processor P | a random processor",
     "Swaps each task with the one on that processor. Counters, buffers and the log stay with the processor."},

    // Messages
    {"sends", "TASKS send COUNT SIZE messages to TASKS",
     "Sends, and posts the matching receives. A task posts its receives before its sends, so a ring in one statement "
     "must be asynchronous."},
    {"receives", "TASKS receive COUNT SIZE messages from TASKS",
     "Posts receives only, for messages that are sent to 'unsuspecting' tasks."},
    {"message", "COUNT [SIZE] [ALIGNMENT] messages", "The count is a value or 'a'. Without a size there are 0 bytes."},
    {"unsuspecting", "to unsuspecting TASKS", "Posts no matching receives; a 'receives' statement must do that."},
    {"who receives it", "who receives it [TIMING] [as a ... message] [into BUFFER]",
     "Says how the receive differs from the send. Whatever is left out is copied."},
    {"asynchronously", "TASKS asynchronously send ...",
     "Starts the operation and goes on. It is pending until the task awaits completion."},
    {"synchronously", "TASKS synchronously send ...", "Blocks until the operation is done. This is the default."},
    {"awaits, awaits completion", R"(TASKS await completion [of "name"])",
     "Waits for all the task's pending operations, or for those with that name."},
    {"named", R"(named "name")", "Lets 'await completion of' wait for this asynchronous operation alone."},
    {"using tag", R"(using tag VALUE | "text")", "Messages match by sender, receiver and tag. The default tag is 0."},
    {"with verification, without verification", "with verification",
     "Fills the message with a pattern that the receiver checks, on the clock, adding the wrong bits to bit_errors."},
    {"with data touching, without data touching", "with data touching",
     "Reads every byte of the message on both sides, on the clock."},
    {"unique, nonunique", "unique | nonunique",
     "A unique message has memory that no other uses. By default, buffers are used again."},
    {"aligned, unaligned", "SIZE aligned", "The message starts at a multiple of that size; unaligned is the default."},
    {"misaligned", "SIZE misaligned", "The message starts that far after a page boundary."},
    {"sized", "TYPE sized", "As large as one of that type: a page sized message."},
    {"buffer, the default buffer", "from | into [OFFSET into] buffer N",
     "Each processor has numbered buffers, which keep their contents. Blocking operations use buffer 0 by default."},

    // Collectives
    {"synchronizes", "TASKS synchronize", "A barrier of those tasks."},
    {"multicasts", "TASKS multicast a SIZE message to TASKS",
     "A broadcast if there is one sender, and an all-to-all if there are several."},
    {"gathers", "TASKS gather a SIZE message to TASKS", "Each receiver gets a block of that size from every sender."},
    {"scatters", "TASK scatters a SIZE message to TASKS", "One sender gives each receiver a block of that size."},
    {"exchanges", "TASKS exchange a SIZE message", "An all-to-all: each member gives each a block of that size."},
    {"reduces", "TASKS reduce COUNT TYPE [using the OPERATOR] [to TASKS]",
     "Combines vectors element by element, by default with the sum. Without receivers, all members get the result."},
    {"reduces and scatters", "TASKS reduce and scatter COUNT TYPE",
     "Combines vectors of COUNT elements, and gives each member a piece of the result."},
    {"scans, exclusively, exclusively scans", "TASKS [exclusively] scan COUNT TYPE",
     "Gives each member the result of itself and those before it. An exclusive scan leaves out its own."},
    {"using the sum, using the product, using the minimum, using the maximum",
     "using the sum | product | minimum | maximum", "How a reduction or a scan combines elements."},
    {"who receives the result", "who receive the result [as COUNT TYPE] [into BUFFER]",
     "Says how the result differs from the input. By default it lands in the buffer after the input's."},

    // Time and memory
    {"computes, computes for", "TASKS compute for DURATION", "Spins for that long, and makes no messaging calls."},
    {"sleeps, sleeps for", "TASKS sleep for DURATION", "Gives up the CPU for that long."},
    {"touches, memory region", "TASKS touch a SIZE memory region [N times] [with stride ...]",
     "Reads and rewrites the items of a scratch area. Touching a message buffer reads all of it."},
    {"times", "N times", "How often to go over the memory region."},
    {"with stride, with random stride", "with stride N TYPE | with random stride",
     "The distance between the items touched. The default is one item."},
    {"the current message buffer", "the current message buffer", "The lowest that no pending operation holds."},
    {"backend executes", "TASKS backend execute ITEM [and ITEM]",
     "Joins the strings and values into C code, which runs on the clock."},

    // Measuring
    {"resets, resets its counters", "TASKS reset their counters",
     "Sets elapsed_usecs and the counts of bytes, messages and bit errors to 0."},
    {"stores, stores its counters", "TASKS store their counters", "Pushes a copy of the counters on a stack."},
    {"restores, restores its counters", "TASKS restore their counters", "Pops the counters that were last stored."},
    {"outputs", "TASKS output ITEM [and ITEM]", "Writes a line of strings and values for each task."},
    {"the value of", R"(the value of "key")", "An entry of the log's header, or an environment variable."},
    {"logs", R"(TASKS log [the STATISTIC of] VALUE as "heading" [and ...])",
     "Gathers a value for a column. They become cells at 'computes aggregates' and at the end of the sentence."},
    {"each", "each VALUE", "Logs every value, with no statistic."},
    {"computes aggregates", "TASKS compute aggregates", "Turns the values logged so far into cells of the table."},
    {"across tasks, across all tasks", "with the STATISTIC across tasks",
     "Combines each cell over the processors that have one, when the table ends."},
    {"expects, to be", R"(TASKS expect [the STATISTIC of] VALUE to be below | above | ... BOUND [as "text"])",
     "Judges a measurement. A failure does not stop the run, but makes it end with status 3."},
    {"below, above, at most, at least", "to be below | above | at most | at least BOUND",
     "The test of an expectation. 'at most' and 'at least' allow the bound itself."},
    {"within", "to be within P percent of BOUND", "The value may differ from the bound by P percent of it."},
    {"mean, arithmetic mean", "the mean of VALUE", "The sum of the values, divided by their number."},
    {"harmonic mean", "the harmonic mean of VALUE", "The mean that suits rates. A value of 0 is an error."},
    {"geometric mean", "the geometric mean of VALUE", "The mean that suits ratios. A value of 0 is an error."},
    {"median", "the median of VALUE", "The middle one of the values, which outliers hardly move."},
    {"median absolute deviation", "the median absolute deviation of VALUE",
     "The median of the values' distances from their median."},
    {"standard deviation", "the standard deviation of VALUE", "The square root of the variance."},
    {"variance", "the variance of VALUE", "The sample variance, which divides by n-1."},
    {"sum", "the sum of VALUE", "The total of the values."},
    {"minimum", "the minimum of VALUE", "The least of the values."},
    {"maximum", "the maximum of VALUE", "The greatest of the values."},
    {"final", "the final VALUE", "The last of the values."},
    {"percentile", "the Pth percentile of VALUE", "What P percent of the values lie below, interpolated."},
    {"a histogram of", "a histogram of VALUE", "Two columns: each distinct value, and how often it came."},

    // Units
    {"bit", "N bits", "N/8 bytes, rounded up."},
    {"byte", "byte", "8 bits. As an element of a reduction, a C unsigned char."},
    {"halfword", "halfword", "2 bytes."},
    {"word", "word", "4 bytes."},
    {"integer", "integer", "4 bytes. As an element of a reduction, a C int."},
    {"doubleword", "doubleword", "8 bytes. As an element of a reduction, a C double."},
    {"quadword", "quadword", "16 bytes."},
    {"page", "page", "The size of a page of memory on the system that runs the program."},
    {"kilobyte", "kilobyte", "1,024 bytes."},
    {"megabyte", "megabyte", "1,048,576 bytes."},
    {"gigabyte", "gigabyte", "1,073,741,824 bytes."},
    {"floats", "floats", "C floats, of 4 bytes each."},
    {"doubles", "doubles", "C doubles, of 8 bytes each."},
    {"nanoseconds, microseconds, milliseconds, seconds, minutes, hours, days",
     "N nanoseconds | microseconds | milliseconds | seconds | minutes | hours | days",
     "A duration. It is worked out in whole numbers unless it holds a decimal: write 0.5 seconds, as 1/2 is 0."},
    {"percent", "P percent", "Hundredths. P may have a fraction."},

    // Operators
    {"mod", "X mod Y", "The remainder, from 0 to |Y|-1 even if X is negative. It binds like '*'."},
    {"/", "X / Y", "Rounds toward zero, except in what is logged, output or expected, and inside real()."},
    {"**", "X ** Y", "X to the power Y. It groups to the right, and binds tighter than a sign."},
    {"<<, >>", "X << Y, X >> Y", "Multiplies or divides by 2**Y. Unlike in C it binds like '*', so 1+1<<4 is 17."},
    {"&", "X & Y", "Bitwise and. It binds like '*'."},
    {"|", "X | Y", "Bitwise or. It binds like '+'."},
    {"xor", "X xor Y", "Bitwise exclusive or. It binds like '+'."},
    {"not", "not X", "The bitwise complement. Conditions have no negation."},
    {"<>", "X <> Y", "Holds if X and Y differ."},
    {"divides", "X divides Y", "Holds if Y is a multiple of X."},
    {"is even, is odd", "X is even | odd", "Tests whether X is a multiple of 2."},
    {"is in, is not in", "X is [not] in RANGES", "Tests whether X is among the values of the ranges."},
    {"/\\", "CONDITION /\\ CONDITION", "Holds if both do."},
    {"\\/", "CONDITION \\/ CONDITION", "Holds if either does."},
    {"...", "{A, B, ..., BOUND}",
     "Goes on by a constant difference, or with three terms by a ratio, as far as the bound. After one term it goes "
     "up or down by 1, so the range is never empty."},
};

struct Phrase {
  std::vector<syntax::TokenType> words;
  const Entry* entry = nullptr;
};

std::vector<Phrase> read_phrases() {
  const auto spellings = syntax::all_spellings();
  std::vector<Phrase> phrases;
  for (const Entry& entry : kEntries) {
    bool begins_phrase = true;
    for (std::size_t at = 0; at < entry.phrases.size();) {
      std::string_view word = entry.phrases.substr(at, entry.phrases.find(' ', at) - at);
      at += word.size() + 1;
      if (begins_phrase) {
        phrases.push_back({.entry = &entry});
      }
      begins_phrase = word.ends_with(',');
      word.remove_suffix(begins_phrase ? 1 : 0);
      const auto found = std::ranges::find(spellings, word, &syntax::Spelling::text);
      phrases.back().words.push_back(found == spellings.end() ? syntax::TokenType::kStray : found->type);
    }
  }
  std::ranges::stable_sort(phrases, std::greater(), [](const Phrase& phrase) { return phrase.words.size(); });
  return phrases;
}

}  // namespace

std::optional<Found> look_up_phrase(const Tokens& tokens, std::size_t index) {
  static const std::vector<Phrase> phrases = read_phrases();
  for (const auto& [words, entry] : phrases) {
    for (std::size_t before = 0; before < words.size() && before <= index; ++before) {
      const std::size_t first = index - before;
      if (first + words.size() <= tokens.size() &&
          std::ranges::equal(words, std::span(tokens).subspan(first, words.size()), {}, {}, &syntax::Token::type)) {
        return Found{entry, first, first + words.size() - 1};
      }
    }
  }
  return std::nullopt;
}

}  // namespace parlance::language
