#include "tools/parlance/json_output.h"

namespace parlance::cli {

std::string indented_text(const Json& document) { return document.dump(2, ' ', false, Json::error_handler_t::replace); }

void print_json(const Json& document) { support::write_standard_output(indented_text(document) + "\n"); }

}  // namespace parlance::cli
