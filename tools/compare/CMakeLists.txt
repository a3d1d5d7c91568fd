parlance_library(parlance_compare PUBLIC parlance_results PRIVATE Boost::headers fmt::fmt)
