parlance_library(parlance_diagram PUBLIC parlance_explain parlance_interpret)
include(formats/Embed.cmake)
