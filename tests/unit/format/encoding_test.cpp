#include "compiler/format/encoding.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runtime/values/error.h"

namespace parlance::format {
namespace {

using namespace std::string_literals;
using enum Encoding::Form;
using enum Encoding::LineEnd;

TEST(Encoding, EachFormIsReadAndWrittenBack) {
  const std::pair<std::string, Encoding> files[] = {
      {"#\xF0\x9F\x98\x80\n", {kUtf8, false, kLf}},
      {"\xEF\xBB\xBF#\xF0\x9F\x98\x80\r", {kUtf8, true, kCr}},
      {"\xFF\xFE#\0\x3D\xD8\0\xDE\r\0\n\0"s, {kUtf16Little, true, kCrLf}},
      {"\xFE\xFF\0#\xD8\x3D\xDE\0\0\n"s, {kUtf16Big, true, kLf}},
      {"\xFF\xFE\0\0#\0\0\0\0\xF6\x01\0\n\0\0\0"s, {kUtf32Little, true, kLf}},
      {"\0\0\xFE\xFF\0\0\0#\0\x01\xF6\0\0\0\0\r\0\0\0\n"s, {kUtf32Big, true, kCrLf}},
  };
  for (const auto& [bytes, encoding] : files) {
    const DecodedFile file = decode_to_unicode(bytes);
    EXPECT_EQ(file.text, "#\U0001F600\n");
    EXPECT_EQ(file.encoding, encoding);
    EXPECT_EQ(encode(file.text, encoding), bytes);
  }
}

TEST(Encoding, TheCommonestLineEndWins) {
  EXPECT_EQ(decode("a\nb\r\nc\r\n").encoding.line_end, kCrLf);
  EXPECT_EQ(decode("a\r\nb\nc\n").encoding.line_end, kLf);
  EXPECT_EQ(decode("no line end").encoding.line_end, kLf);
  // U+0D0A is no line end, though its bytes are CR and LF.
  EXPECT_EQ(decode("\xFE\xFF\r\n\r\n\0\n"s).encoding.line_end, kLf);
}

TEST(Encoding, BytesThatAreNotUtf8Survive) {
  const std::string bytes = "# caf\xE9 \xC3\xA9 \xFF\r\n";
  EXPECT_EQ(decode(bytes).text, "# caf\xE9 \xC3\xA9 \xFF\n");
  EXPECT_EQ(decode_to_unicode(bytes).text, "# café Ã© ÿ\n");
  for (const DecodedFile& file : {decode(bytes), decode_to_unicode(bytes)}) {
    EXPECT_EQ(encode(file.text, file.encoding), bytes);
  }
}

TEST(Encoding, ACharacterThatDoesNotFitIsRefused) {
  EXPECT_THAT([] { return encode("\n# 5 €", {.form = kLatin1}); },
              testing::ThrowsMessage<Error>(testing::StartsWith("line 2 has a character")));
  EXPECT_THROW(std::ignore = encode("# \xE9", {.form = kUtf16Big}), Error);
}

}  // namespace
}  // namespace parlance::format
