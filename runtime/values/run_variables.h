#pragma once

// The environment variables by which `parlance run` speaks to the tasks that it starts.

namespace parlance {

/// A path that does not exist. The first task to fail creates it and says there how; the others then keep quiet.
inline constexpr const char* kFailureFileVariable = "PARLANCE_RUN_FAILURE_FILE";

/// The number of tasks that the launcher was asked for.
inline constexpr const char* kExpectedTasksVariable = "PARLANCE_RUN_TASKS";

/// `--timeout`, also for a program that has taken that name for itself.
inline constexpr const char* kTimeoutVariable = "PARLANCE_TIMEOUT";

}  // namespace parlance
