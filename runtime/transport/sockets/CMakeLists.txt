find_package(Boost 1.74 REQUIRED)
parlance_runtime_library(parlance_sockets PUBLIC parlance_execute PRIVATE Boost::headers)
