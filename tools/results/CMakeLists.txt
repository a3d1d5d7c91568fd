parlance_library(parlance_results PUBLIC parlance_log nlohmann_json::nlohmann_json PRIVATE parlance_support fmt::fmt)
