#pragma once

// C++ as text. Whatever comes from the user's program passes through `string_literal` or `comment`.

#include <string>
#include <string_view>
#include <vector>

namespace parlance::backends::cpp {

/// Without indentation, which `lay_out` adds.
using Lines = std::vector<std::string>;

/// Valid in C too. It is plain ASCII on one line, whatever the bytes are.
[[nodiscard]] std::string string_literal(std::string_view bytes);

/// The same as a std::string_view that keeps any zero bytes.
[[nodiscard]] std::string view_literal(std::string_view bytes);

/// `// text`, on one line that cannot run on into the next.
[[nodiscard]] std::string comment(std::string_view text);

[[nodiscard]] std::string join(const Lines& items, std::string_view separator);
void append(Lines& lines, Lines more);

/// Indents by the braces that end and begin lines.
[[nodiscard]] std::string lay_out(const Lines& lines);

}  // namespace parlance::backends::cpp
