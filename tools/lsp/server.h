#pragma once

namespace parlance::lsp {

/// Speaks the Language Server Protocol on standard input and output, until the editor says `exit` or goes away.
/// Returns the exit status: 0 if the editor asked for a shutdown first, else 1. Throws Error if either stream fails.
[[nodiscard]] int serve();

}  // namespace parlance::lsp
