// In these programs, `@` is the cursor and `^` is where the name under it is bound.

#include "tools/language/services.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compiler/analysis/scopes.h"
#include "tools/language/glossary.h"

namespace parlance::language {
namespace {

using Kind = Completion::Kind;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

const std::string kReps = "Reps is \"Round trips\" and comes from \"--reps\" or \"-r\" with default 1K.\n";

struct Marked {
  explicit Marked(const std::string& marked) {
    std::string text;
    for (const char letter : marked) {
      if (letter == '@') {
        cursor = static_cast<std::uint32_t>(text.size());
      } else if (letter == '^') {
        binding = static_cast<std::uint32_t>(text.size());
      } else {
        text += letter;
      }
    }
    compilation = ir::compile("", text);
  }

  ir::Compilation compilation;
  std::uint32_t cursor = 0;
  std::optional<std::uint32_t> binding;
};

std::vector<std::string> offered(const std::string& text, std::optional<Kind> kind = std::nullopt) {
  const Marked marked(text);
  std::vector<std::string> labels;
  for (const Completion& item : complete(marked.compilation, marked.cursor).items) {
    if (!kind || item.kind == kind) {
      labels.push_back(item.label);
    }
  }
  return labels;
}

std::vector<std::string> variables(const std::string& text) { return offered(text, Kind::kVariable); }

/// "the words explained|title|text"
std::string shown(const std::string& text) {
  const Marked marked(text);
  const auto found = hover(marked.compilation, marked.cursor);
  return found ? std::string(marked.compilation.file.text(found->span)) + "|" + found->title + "|" + found->text : "";
}

std::string coloured(const std::string& text) {
  const ir::Compilation compilation = ir::compile("", text);
  std::string result;
  for (const auto& [span, colour] : colours(compilation)) {
    result.append(result.empty() ? "" : " ").append(name_of(colour)).append(":").append(compilation.file.text(span));
  }
  return result;
}

TEST(Colours, FollowTheLexer) {
  EXPECT_EQ(coloured("FOR 4K repetitions # \"why\"\n task n+1 Outputs \"#\" and Num_Tasks. #"),
            "control:FOR number:4K control:repetitions comment:# \"why\" keyword:task variable:n operator:+ number:1 "
            "verb:Outputs string:\"#\" keyword:and predeclared:Num_Tasks comment:#");
}

TEST(Colours, TellAWordByItsPlace) {
  EXPECT_EQ(coloured("all tasks gather gather bits(8)-bits messages"),
            "keyword:all keyword:tasks verb:gather variable:gather function:bits number:8 unit:bits keyword:messages");
  EXPECT_EQ(coloured("perform shift()"), "control:perform function:shift");
}

TEST(Colours, GoOnAfterAnOpenString) {
  EXPECT_EQ(coloured("outputs \"half\nthen # c"), "verb:outputs string:\"half control:then comment:# c");
}

TEST(Completion, OffersOnlyWhatTheGrammarAllows) {
  EXPECT_THAT(offered("task 0 sends a message to @"),
              UnorderedElementsAre("task", "tasks", "all tasks", "all other tasks", "unsuspecting"));
  EXPECT_THAT(offered("task 0 sends a message with @"), UnorderedElementsAre("data touching", "verification"));
  EXPECT_THAT(offered("for each @"), IsEmpty());
  EXPECT_THAT(offered("for each i @"), ElementsAre("in"));
}

TEST(Completion, FinishesPhrasesThatAgreeWithTheSubject) {
  EXPECT_THAT(offered("task 0 @"), IsSupersetOf({"sends", "resets its counters", "awaits completion", "grouped by",
                                                 "computes for", "computes aggregates", "is assigned to processor"}));
  EXPECT_THAT(offered("all tasks t @"), IsSupersetOf({"send", "reset their counters", "are assigned to processor"}));
  EXPECT_THAT(offered("tasks t @"), Contains("such that"));
  EXPECT_THAT(offered("tasks t such that t @"), IsSupersetOf({"is even", "divides"}));
  EXPECT_THAT(offered("task 0 sends a message to task 1 @"), IsSupersetOf({"who receives it", "then"}));
  EXPECT_THAT(offered("for 5 repetitions plus 1 @"), Contains("warmup repetitions"));
}

TEST(Completion, ReadsATokenBeforeWhatTellsItsMeaningIsTyped) {
  EXPECT_THAT(offered("define @"), ElementsAre("pattern"));
  EXPECT_THAT(offered("for at @"), ElementsAre("most"));
  EXPECT_THAT(offered("tasks t such that (t mod (2+1) @"), Contains("is even"));
  EXPECT_THAT(offered("task (1 @"), Not(Contains("is even")));
  EXPECT_THAT(offered("all tasks log 1 as \"x\" with the mean across @"), Contains("all tasks"));
}

TEST(Completion, ReplacesTheWordBeingTyped) {
  const Marked marked("task 0 se@nd");
  EXPECT_EQ(complete(marked.compilation, marked.cursor).from, 7);
  EXPECT_THAT(offered("task 0 se@nd"), Contains("sends"));
  EXPECT_THAT(offered("task 0 sends an 8-by@"), IsSupersetOf({"byte", "num_tasks"}));
  EXPECT_THAT(offered("task 0 sends a page-@"), Contains("aligned"));
}

TEST(Completion, CapitalizesASentence) {
  EXPECT_THAT(offered("@"), IsSupersetOf({"All tasks", "Require language version", "Define pattern"}));
  EXPECT_THAT(offered("al@"), Contains("all tasks"));
  EXPECT_THAT(offered("all tasks synchronize.\nR@"), Not(Contains("Require language version")));
}

TEST(Completion, BeginsASentenceWithoutAPeriodOnlyOnANewLine) {
  EXPECT_THAT(offered("all tasks synchronize @"), UnorderedElementsAre("named", "then"));
  EXPECT_THAT(offered("all tasks synchronize\n@"), IsSupersetOf({"then", "for", "ping-pong"}));
}

TEST(Completion, IsSilentInCommentsStringsAndNumbers) {
  for (const char* text : {"# ta@", "task 0 # @\n", "task 0 outputs \"a @b\"", "task 0 outputs \"a @", "task 4@"}) {
    EXPECT_THAT(offered(text), IsEmpty()) << text;
  }
  EXPECT_THAT(offered("task 0 # note\n@"), Contains("sends"));
}

TEST(Completion, OffersTheVariablesInScopeInnermostFirst) {
  EXPECT_THAT(variables(kReps + "for each i in {1} { let j be 2 while all tasks t send a @"),
              ElementsAre("t", "j", "i", "Reps", "num_tasks"));
  EXPECT_THAT(variables("for each i in {1} all tasks t synchronize then task @"), ElementsAre("num_tasks"));
  EXPECT_THAT(variables("let p be 1 and q be @ and r be 3 while {}"), ElementsAre("p", "num_tasks"));
  EXPECT_THAT(variables("let i be 1 while for each i in {1} task @"), ElementsAre("i", "num_tasks"));
  EXPECT_THAT(variables(kReps + "define pattern p(n) as task @"), ElementsAre("n", "Reps", "num_tasks"));
}

TEST(Completion, SeesVariablesThatAreBoundFurtherOn) {
  EXPECT_THAT(variables("task 0 sends a @ byte message to tasks r such that r > 0"), ElementsAre("r", "num_tasks"));
  EXPECT_THAT(variables("for each n in {@ for each p in {1, 2}} {}"), ElementsAre("p", "num_tasks"));
}

TEST(Completion, LeavesOutWhatAnalysisWouldRefuse) {
  EXPECT_THAT(variables("all tasks t reduce @"), ElementsAre("num_tasks"));
  EXPECT_THAT(variables(kReps + R"(n is "" and comes from "--n" or "-n" with default @)"), IsEmpty());
  EXPECT_THAT(offered("task 0 logs @"), IsSupersetOf({"elapsed_usecs", "random_uniform"}));
  EXPECT_THAT(offered("task @"), testing::AllOf(Contains("tree_parent"), Not(Contains("elapsed_usecs")),
                                                Not(Contains("random_uniform")), Not(Contains("my task"))));
  EXPECT_THAT(offered("if @"), Contains("my task"));
}

TEST(Completion, KeepsGroupsAndPatternsApartFromNumbers) {
  EXPECT_THAT(offered("let g be all tasks and n be 1 while task group @"), ElementsAre("g"));
  const std::string first = "define pattern one() as all tasks synchronize\n";
  EXPECT_THAT(offered(first + "define pattern two(n) as {} perform @"), ElementsAre("one", "two"));
  EXPECT_THAT(offered(first + "define pattern two(n) as { perform @ }"), ElementsAre("one"));
}

TEST(Completion, KeepsTheScopeAcrossMistakes) {
  for (const std::string mistake :
       {"task 0 sends a then", "task 0 sendz a message to task 1 then", "all tasks synchronize",
        "task 0 outputs (1 + then", "task 0 outputs \"open\nthen", "task 0 sends a 4 $ byte message to task 1 then",
        "task 0 sends a 4 message task 1 then", "then then", "let x be 1 task x synchronizes then"}) {
    EXPECT_THAT(variables("for each i in {1, 2} {\n" + mistake + "\ntask 1 computes for @"),
                ElementsAre("i", "num_tasks"))
        << mistake;
  }
}

TEST(Completion, SnippetsCompileAsTheyStand) {
  const Marked empty("@");
  int snippets = 0;
  for (const Completion& item : complete(empty.compilation, 0).items) {
    std::string text = item.insert;
    for (std::size_t at = text.find("${"); at != std::string::npos; at = text.find("${")) {
      text.erase(text.find('}', at), 1).erase(at, std::string_view("${1:").size());
    }
    snippets += item.kind == Kind::kSnippet ? 1 : 0;
    EXPECT_TRUE(ir::compile("", text).program) << text;
  }
  EXPECT_GT(snippets, 10);
}

TEST(Hover, ExplainsEveryFunctionAndPredeclaredVariable) {
  for (const syntax::Spelling& spelling : syntax::all_spellings()) {
    if (syntax::is_function(spelling.type)) {
      EXPECT_THAT(shown("task @" + std::string(spelling.text) + "(1)"), testing::ContainsRegex(R"(\)\|.+\.$)"))
          << spelling.text;
    }
  }
  for (const std::string_view name : analysis::predeclared_names()) {
    EXPECT_NE(meaning_of_predeclared(name), "") << name;
    EXPECT_THAT(shown("task @" + std::string(name)), HasSubstr(std::string(meaning_of_predeclared(name))));
  }
}

TEST(Hover, ExplainsEveryVerbUnitAndStatistic) {
  using enum syntax::TokenType;
  for (const auto& [text, type] : syntax::all_spellings()) {
    const bool needs_company =
        syntax::TokenSet{kIs, kBackend, kArithmetic, kHarmonic, kGeometric, kStandard}.contains(type);
    if (!needs_company && (syntax::starts_action(type) || syntax::is_size_unit(type) || syntax::is_time_unit(type) ||
                           syntax::is_statistic(type))) {
      EXPECT_TRUE(look_up_phrase({{.type = type}}, 0)) << text;
    }
  }
}

TEST(Hover, ExplainsTheWholePhrase) {
  EXPECT_THAT(shown("task 0 @computes aggregates"), HasSubstr("computes aggregates|TASKS compute aggregates|"));
  EXPECT_THAT(shown("task 0 computes @for 1 second"), HasSubstr("computes for|TASKS compute for DURATION|"));
  EXPECT_THAT(shown("task 0 sends 8 @bits"), HasSubstr("rounded up"));
  EXPECT_EQ(shown("task 0 @ sends # sends"), "");
  EXPECT_EQ(shown("task 0 sends # @sends"), "");
}

TEST(Hover, GivesTheValueOfANumber) {
  EXPECT_THAT(shown("task @4K"), HasSubstr("|4K = 4096|"));
  EXPECT_THAT(shown("task 3e2@"), HasSubstr("|3e2 = 300|"));
  EXPECT_THAT(shown("task @1.5m"), HasSubstr("|1.5m = 1572864|"));
  EXPECT_THAT(shown("task @4th"), HasSubstr("|4th = 4|"));
  EXPECT_EQ(shown("task @42"), "");
}

TEST(Hover, DescribesWhatTheProgramDeclares) {
  EXPECT_EQ(shown(kReps + "for @REPS"), "REPS|parameter Reps|Round trips\nSet with --reps or -r. The default is 1K.");
  EXPECT_EQ(shown("\nfor each n in {1,\n  2} task @n"), "n|for each n in {1, 2}|The loop's variable, bound on line 2.");
  EXPECT_THAT(shown("let n be 7/2 while task n@ synchronizes"), HasSubstr("|let n be 7/2|"));
  EXPECT_THAT(shown("tasks t such that t > 0 output @t"), HasSubstr("|tasks t such that t > 0|"));
  EXPECT_EQ(shown("# Round\n# the ring.\ndefine pattern Shift(d, n) as {}\nperform @shift(1"),
            "shift|pattern Shift(d, n)|Round the ring.\nDefined on line 3.");
  EXPECT_THAT(shown("define pattern p(n) as task @n"), HasSubstr("A parameter of the pattern p(n)."));
}

TEST(Definition, FollowsTheLanguagesScopes) {
  for (const char* text : {
           "let n be 1 while let ^n be n+1 while task @n synchronizes",
           "let ^n be 1 while let n be @n+1 while task n synchronizes",
           "let ^n be 1 while { let n be 2 while task n synchronizes then task @n synchronizes }",
           "let n be 1 while task n synchronizes then task @n synchronizes",
           "let r be 1 while task 0 sends a @r byte message to tasks ^r such that r > 0",
           "let ^r be 1 while task 0 multicasts a @r byte message to tasks r such that r > 0",
           "let ^t be 1 while all tasks t reduce @t integers",
           "for each n in {@p for each ^p in {1, 2}} {}",
           "let ^g be all tasks and g be 1 while task group @g outputs g",
           "let g be all tasks while task group ^g outputs @g",
           "define pattern ^p(p) as task p synchronizes perform @P(1)",
           "define pattern p(^p) as task @p synchronizes perform p(1)",
           "for each ^@n in {1} {}",
           "task @num_tasks synchronizes",
           "task 0 sends a. for each ^n in {1} { task 0 sends then task @n",
           R"(^n is "" and comes from "--n" with default 1. task @n synchronizes)",
       }) {
    const Marked marked(text);
    const auto found = definition(marked.compilation, marked.cursor);
    EXPECT_EQ(found ? std::optional(found->begin) : std::nullopt, marked.binding) << text;
  }
}

TEST(Symbols, AreListedInSpiteOfErrors) {
  const ir::Compilation compilation = ir::compile("", kReps + "define pattern p(n) as { task 0 sends }");
  const std::vector<Symbol> found = symbols(compilation);
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(compilation.file.text(found[0].name), "Reps");
  EXPECT_EQ(found[1].detail, "p(n)");
}

}  // namespace
}  // namespace parlance::language
