"""scripts/check-includes on small trees that break each of its rules."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "scripts/check-includes"
TREE = {
    "docs/architecture.md": """
| Folder | One job | May include |
|---|---|---|
| `runtime/values/` | numbers | |
| `runtime/plan/` | mentions `compiler/syntax/` | `runtime/values/` |
| `compiler/syntax/` | parses | |
| `compiler/ir/` | lowers | `compiler/syntax/`, `runtime/plan/` |
""",
    "runtime/values/a.h": "#include <vector>",
    "runtime/plan/a.h": '#include "runtime/values/a.h"',
    "compiler/syntax/a.h": '#include <antlr4-runtime.h>\n#include "ParlanceParser.h"',
    "compiler/ir/a.h": '#include <fmt/format.h>\n#include "runtime/values/a.h"',
}


def check(changes):
    with tempfile.TemporaryDirectory() as root:
        for name, text in (TREE | changes).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        return subprocess.run([SCRIPT, root], capture_output=True, text=True)


class CheckIncludes(unittest.TestCase):
    def test_allows_what_dependencies_may_include(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_refuses(self):
        for name, text, message in [
            ("runtime/values/b.cpp", '\n#include "runtime/plan/a.h"', "b.cpp:2: runtime/values/ may not include"),
            ("runtime/plan/b.cpp", "#include <compiler/syntax/a.h>", "may not include"),
            ("runtime/plan/b.cpp", "#include <nlohmann/json.hpp>", "cluster"),
            ("compiler/ir/b.cpp", '#include "ParlanceLexer.h"', "only compiler/syntax/"),
            ("compiler/ir/b.cpp", '#include "../syntax/a.h"', "from the top"),
            ("tools/new/b.cpp", "", "has no row"),
            ("docs/architecture.md", "", "no table"),
            ("docs/architecture.md", "| `a/` | x | `b/` |", "b/ is named"),
            ("docs/architecture.md", "| `a/` | x | `b/` |\n| `b/` | x | `a/` |", "depends on itself"),
        ]:
            with self.subTest(message):
                result = check({name: text})
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()
