#pragma once

// The fixed text of a log, shared by its writer and its reader. Released logs contain it, so it must not change.

#include <string_view>

namespace parlance::log {

inline constexpr int kFormatVersion = 1;

inline constexpr std::string_view kSeparator =
    "###########################################################################";
inline constexpr std::string_view kBanner = "# coNCePTuaL log file";
inline constexpr std::string_view kEnvironmentTitle = "# Environment variables";
inline constexpr std::string_view kSourceTitle = "# coNCePTuaL source code";
/// Before each line of the source and of an abort message.
inline constexpr std::string_view kIndent = "#     ";
inline constexpr std::string_view kExitedNormally = "# Program exited normally.";
inline constexpr std::string_view kAborted = "# Program aborted with the following error message:";

inline constexpr std::string_view kFormatKey = "Parlance log format";
inline constexpr std::string_view kRankKey = "Rank (0<=P<tasks)";
inline constexpr std::string_view kTemplateKey = "Log-file template";
inline constexpr std::string_view kWarningKey = "WARNING";
inline constexpr std::string_view kSpaceBeforeSourceKey = "White space before the source";
inline constexpr std::string_view kSpaceAfterSourceKey = "White space after the source";
/// Followed by the line's number within the source section.
inline constexpr std::string_view kExactLineKey = "Exact source line ";
/// Followed by the file's number, then by nothing or one of the next three.
inline constexpr std::string_view kDataFileKey = "Data file ";
inline constexpr std::string_view kSizeSuffix = " size";
inline constexpr std::string_view kChecksumSuffix = " checksum";
inline constexpr std::string_view kContentsSuffix = " contents, part ";
/// In the epilogue of a killed run: `COLUMN CELL CELL ... ;`, which continue a column of the last table.
inline constexpr std::string_view kUnplacedCellsKey = "Unplaced cells";
/// `Extreme in table T, column C, row R` or `rows R-S`, all from 1: `processor P on HOST`.
inline constexpr std::string_view kExtremeKey = "Extreme in table ";
/// Both are followed by a number, from 1, then by nothing or one of the suffixes below.
inline constexpr std::string_view kExpectationKey = "Expectation ";
inline constexpr std::string_view kUntilKey = "Until loop ";
inline constexpr std::string_view kPositionSuffix = " position";
inline constexpr std::string_view kStatisticSuffix = " statistic";
inline constexpr std::string_view kTestSuffix = " test";
inline constexpr std::string_view kReferenceSuffix = " reference";
inline constexpr std::string_view kFailuresSuffix = " failures";
inline constexpr std::string_view kWorstSuffix = " worst ";
inline constexpr std::string_view kOwnSuffix = " on this processor";
inline constexpr std::string_view kTotalSuffix = " total";
inline constexpr std::string_view kRunSuffix = " run ";

}  // namespace parlance::log
