parlance_library(parlance_source PUBLIC parlance_values fmt::fmt)
