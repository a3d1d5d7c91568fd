parlance_library(parlance_manual PRIVATE parlance_support fmt::fmt)
