include(${PROJECT_SOURCE_DIR}/cmake/EmbedPage.cmake)

parlance_library(parlance_report PUBLIC parlance_results PRIVATE parlance_explain parlance_support fmt::fmt)
parlance_embed_page(parlance_report page parlance::report)
