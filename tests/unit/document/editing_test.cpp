#include <gmock/gmock.h>

#include "runtime/values/error.h"
#include "tests/unit/document/support.h"

namespace parlance::document {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

Json& step(Json& document, std::size_t index = 0) { return document["sentences"][0]["steps"][index]; }

std::string refusal_of(const Json& document) {
  try {
    return "ACCEPTED: " + write(document);
  } catch (const Error& error) {
    return error.what();
  }
}

std::string words_of(const char* fields) {
  Json document = document_of("");
  document["sentences"][0]["steps"][0] = Json::parse(fields);
  return write(document);
}

TEST(Reading, GivesFieldsAndSpansInUtf16) {
  Json document = document_of("# é😀\nTask 0 sends 3 4K-byte messages to task t+1. # r\n");
  EXPECT_EQ(step(document), Json::parse(R"({
    "kind": "send", "tasks": {"kind": "one", "task": "0"}, "peers": {"kind": "one", "task": "t+1"},
    "message": {"count": "3", "size": {"amount": "4K", "unit": "byte"}},
    "comments": [" é😀"], "remark": " r", "span": {"from": 6, "to": 49},
    "text": "Task 0 sends 3 4K-byte messages to task t+1"})"));
}

TEST(Reading, KeepsAsTextWhatFieldsCannotSay) {
  Json document = document_of(R"(all tasks reduce an integer to task 0 who receives the result into buffer 3 then
                                 task 0 outputs "x" then for at most 3 repetitions all tasks synchronize)");
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(step(document, i)["kind"], "text");
  }
}

TEST(Writing, AgreesInNumberAndSound) {
  EXPECT_EQ(words_of(R"({"kind": "send", "tasks": {"kind": "one", "task": "0"}, "peers": {"kind": "others"},
                         "message": {"size": {"amount": "8", "unit": "byte"}}, "receiving": {}})"),
            "Task 0 sends an 8 byte message to all other tasks.\n");
  EXPECT_EQ(words_of(R"({"kind": "send", "tasks": {"kind": "all"}, "peers": {"kind": "one", "task": "0"},
                         "message": {"count": "2"}, "receiving": {"reuse": "unique"}, "unsuspecting": false})"),
            "All tasks send 2 messages to task 0 who receives them as unique messages.\n");
  EXPECT_EQ(
      words_of(R"({"kind": "compute", "tasks": {"kind": "all"}, "duration": {"amount": "1", "unit": "seconds"}})"),
      "All tasks compute for 1 second.\n");
}

TEST(Writing, ChangesOnlyWhatWasEdited) {
  const std::string first = "# Title\n\nn is \"N\"   and comes from \"--n\" or \"-n\" with default 1.   # why\n\n";
  const std::string last = "\nall   tasks\n\t synchronize # as it was\n";
  Json document = document_of(first + "task 0 SEND a 4-byte message to task 1 then task 1 sends a # inner\n" +
                              "message to task 0. # outer\n" + last);
  step(document, 1)["message"]["count"] = "n";
  EXPECT_EQ(write(document), first + "task 0 SEND a 4-byte message to task 1 then\n# inner\n" +
                                 "task 1 sends n messages to task 0.  # outer\n" + last);
}

TEST(Writing, MovesTheCapitalToTheNewFirstWord) {
  Json document = document_of("Task 0 sends a message to task 1 then task 1 sends a message to task 0.");
  Json loop = {{"kind", "repeat"}, {"count", "10"}};
  loop["body"]["steps"] = document["sentences"][0]["steps"];
  document["sentences"][0]["steps"] = Json::array({loop});
  EXPECT_EQ(write(document),
            "For 10 repetitions {\n  task 0 sends a message to task 1 then\n  task 1 sends a message to task 0\n}.\n");
}

TEST(Writing, KeepsAnOtherwiseFromAnInnerIf) {
  Json document = document_of("if 1 = 1 then for 2 repetitions if 2 = 2 then all tasks synchronize");
  step(document)["otherwise"]["steps"] = Json::array();
  Json written = document_of(write(document));
  EXPECT_TRUE(step(written).contains("otherwise"));
}

TEST(Writing, KeepsASentenceWithoutAPeriodFromItsNewNeighbour) {
  Json document = document_of("task 0 outputs 1");
  document["sentences"].push_back(document_of("if 1 = 1 then all tasks synchronize")["sentences"][0]);
  EXPECT_EQ(document_of(write(document))["sentences"].size(), 2);
}

TEST(Writing, KeepsTheOpeningAndClosingCommentsWhenAllStepsGo) {
  Json document = document_of("# Title\n\n# Own\nall tasks synchronize\n# Before the period\n.\n# End\n");
  document["sentences"][0]["steps"] = Json::array();
  EXPECT_EQ(write(document), "# Title\n\n# Before the period\n# End\n");
}

TEST(Writing, ReadsAnEditedTextAsAnySteps) {
  Json document = document_of("# Above\nTask 0 outputs 1. # Beside\n");
  step(document)["text"] = "all tasks synchronize then # Own\n task 0 outputs 2. # Last";
  EXPECT_EQ(write(document), "# Above\nAll tasks synchronize then  # Own\n# Last\ntask 0 outputs 2.  # Beside\n");
  step(document)["text"] = "all tasks synchronize. all tasks synchronize";
  EXPECT_THAT(refusal_of(document), HasSubstr("is not a statement"));
}

TEST(Writing, KeepsHeadingsAndCommentsAsText) {
  Json document = document_of(R"(task 0 logs 1 as "x".)");
  const std::string heading = "a\" then all tasks synchronize # \\ \n";
  step(document)["columns"][0]["heading"] = heading;
  step(document)["remark"] = "one\nall tasks synchronize\rtwo";
  Json written = document_of(write(document));
  EXPECT_EQ(written["sentences"].size(), 1);
  EXPECT_EQ(step(written)["columns"][0]["heading"], heading);
}

TEST(Writing, NoticesAnEditOfOnlyTheCaseInAString) {
  Json document = document_of(R"(task 0 sends a message using tag "a b" to task 1.)");
  step(document)["message"]["tag"] = R"("A b")";
  EXPECT_THAT(write(document), HasSubstr(R"("A b")"));
}

TEST(Writing, RefusesAFieldThatWouldBeReadAsSomethingElse) {
  for (const auto& [amount, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "cannot be empty"},
           {"4 +", "'4 +' is not a value"},
           {"8 $", "'8 $' is not a value"},
           {"8 # bytes", "has a comment"},
           {"2 4", "'2 4' is not a value"},
           {"-abs(4)", "'-abs(4)' is not a value"},
           {"4 byte message to task 2 then task 0 sends a 4", "is not a value"},
           {"-4", "'task 0 sends 2 -4"}}) {
    Json document = document_of("task 0 sends 2 8 byte messages with verification to task 1.");
    step(document)["message"]["size"]["amount"] = amount;
    EXPECT_THAT(refusal_of(document), HasSubstr(expected));
    EXPECT_THAT(refusal_of(document), testing::Not(HasSubstr("ACCEPTED")));
  }
}

TEST(Writing, RefusesWhatIsNoDocument) {
  const Json good = document_of("for 2 repetitions task 0 sends a message to task 1.");
  for (const auto& [pointer, value] :
       std::initializer_list<std::pair<const char*, Json>>{{"/schema", "parlance.program/2"},
                                                           {"/sentences", 3},
                                                           {"/declarations/0", Json::object()},
                                                           {"/sentences/0/steps/0/kind", "dance"},
                                                           {"/sentences/0/steps/0/count", 3},
                                                           {"/sentences/0/steps/0/colour", "red"},
                                                           {"/sentences/0/steps/0/comments", "one"},
                                                           {"/sentences/0/steps/0/body/steps/0/message/reuse", "often"},
                                                           {"/sentences/0/steps/0/body/steps/0/peers", nullptr}}) {
    Json document = good;
    document[Json::json_pointer(pointer)] = value;
    EXPECT_THROW(static_cast<void>(write(document)), Error) << pointer;
  }
}

}  // namespace
}  // namespace parlance::document
