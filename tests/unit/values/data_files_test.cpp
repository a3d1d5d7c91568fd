#include "runtime/values/data_files.h"

#include <gmock/gmock.h>

#include "runtime/values/error.h"
#include "support/files.h"

namespace parlance::values {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class FileData : public testing::Test {
 protected:
  Int cell(std::string_view bytes, Int column, Int row) {
    support::write_file(path, bytes);
    return files.integer({.path = path, .column = column, .row = row});
  }

  support::TemporaryFolder folder;
  std::string path = folder.path() / "table.txt";
  std::vector<std::string> warnings;
  DataFiles files{DataFiles::Reading::kAfresh, [this](const std::string& text) { warnings.push_back(text); }};
};

TEST_F(FileData, TheWayOfSavingMakesNoDifference) {
  for (const std::string_view bytes :
       {"1 2\n3 4\n"sv, "1 2\r\n3 4\r\n"sv, "1 2\r3 4"sv, "\357\273\2771 2\n3 4\n"sv,
        "\xFF\xFE\x31\0 \0\x32\0\r\0\n\0\x33\0 \0\x34\0"sv, "\xFE\xFF\0\x31\0 \0\x32\0\n\0\x33\0 \0\x34"sv}) {
    EXPECT_EQ(cell(bytes, 1, 1), 1);
    EXPECT_EQ(cell(bytes, -1, -1), 4);
  }
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(FileData, Utf16WithoutAMarkIsNamed) {
  EXPECT_THAT([&] { cell("\x31\0 \0\x32\0"sv, 1, 1); }, ThrowsMessage<Error>(HasSubstr("UTF-16")));
}

TEST_F(FileData, ACellThatIsNotSimplyANumberDrawsOneWarning) {
  EXPECT_EQ(cell("1,000 abc\n", 1, 1), 1);
  EXPECT_EQ(cell("1,000 abc\n", 2, 1), 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"1,000\", which FILE_DATA reads as 1")));
}

TEST_F(FileData, MissingCellsAndHugeNumbersAreRefused) {
  EXPECT_THAT([&] { cell("1 2\n", 3, 1); }, ThrowsMessage<Error>(HasSubstr("table.txt has no column 3")));
  EXPECT_THAT([&] { cell("1 2\n", 1, -2); }, ThrowsMessage<Error>(HasSubstr("has no row -2")));
  EXPECT_THAT([&] { cell("99999999999999999999\n", 1, 1); }, ThrowsMessage<Error>(HasSubstr("does not fit")));
}

TEST_F(FileData, PlanningSeesTheFileAsItFirstWas) {
  DataFiles once(DataFiles::Reading::kOnce, [](const std::string&) {});
  EXPECT_EQ(cell("5\n", 1, 1), 5);
  EXPECT_EQ(once.integer({.path = path}), 5);
  EXPECT_EQ(cell("6\n", 1, 1), 6);
  EXPECT_EQ(once.integer({.path = path}), 5);
}

}  // namespace
}  // namespace parlance::values
