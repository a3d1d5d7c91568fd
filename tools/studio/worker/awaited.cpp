// Stands in for the libraries that are declared but not yet in the tree.

#ifndef HAS_parlance_language
#include "tools/language/services.h"
namespace parlance::language {
std::string_view name_of(Colour) { return {}; }
std::string_view name_of(Completion::Kind) { return {}; }
std::vector<Coloured> colours(const ir::Compilation&) { return {}; }
Completions complete(const ir::Compilation&, std::uint32_t offset) { return {offset}; }
std::optional<Hover> hover(const ir::Compilation&, std::uint32_t) { return {}; }
std::optional<source::Span> definition(const ir::Compilation&, std::uint32_t) { return {}; }
}  // namespace parlance::language
#endif
