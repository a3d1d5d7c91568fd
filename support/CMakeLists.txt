parlance_library(parlance_support PUBLIC parlance_values fmt::fmt)
