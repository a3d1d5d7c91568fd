parlance_library(parlance_diagram PUBLIC parlance_explain parlance_interpret)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)
parlance_embed_page(parlance_diagram formats parlance::diagram)
