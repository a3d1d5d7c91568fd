"""Without npm, its registry or cpp-httplib, Parlance still configures, and `studio` says what is missing."""

import json
import shlex
import unittest

from harness import BUILD, ROOT, SystemTest

# Stands in for main.cpp, whose library of options takes long to compile.
MAIN = """
#include <cstdio>
#include "tools/parlance/studio.cpp"
int main() try { parlance::cli::become_studio({}); } catch (const parlance::Error& error) { std::puts(error.what()); }
"""


class WithoutStudio(SystemTest):
    def configure(self, *settings, **how):
        return self.call("cmake", "-S", ROOT, "-B", "build", "-G", "Ninja", "-DPARLANCE_TESTS=OFF", *settings, **how)

    def assert_left_out(self, result, reason):
        self.assertIn(f"The studio is left out: {reason}", result.stdout)
        targets = self.call("ninja", "-C", "build", "-t", "targets", "all").stdout
        self.assertIn("bin/parlance:", targets)
        self.assertNotRegex(targets, "parlance-studio|studio_page")

    def test_each_lack(self):
        npm = self.folder / self.write("npm", "#!/bin/sh\necho 'no network' >&2\nexit 1\n")
        npm.chmod(0o700)
        nowhere = {"PKG_CONFIG_LIBDIR": str(self.temporary)}
        self.assert_left_out(self.configure(f"-DPARLANCE_NPM={npm}", env=nowhere), "cpp-httplib was not found")
        if (BUILD / "libexec/parlance-studio").exists():
            self.assert_left_out(self.configure(), "npm could not fetch")
        self.assertIn("The studio cannot be built", self.configure("-DPARLANCE_STUDIO=ON", status=1).stderr)
        self.assert_left_out(self.configure("-DPARLANCE_STUDIO=AUTO", f"-DPARLANCE_NPM={npm}-absent"), "")

        commands = json.loads(self.read("build/compile_commands.json"))
        (command,) = (shlex.split(each["command"]) for each in commands if each["file"].endswith("parlance/studio.cpp"))
        self.call(command[0], *(word for word in command if word.startswith(("-D", "-I", "-std"))),
                  self.write("main.cpp", MAIN), ROOT / "support/installation.cpp", "-o", "studio",
                  "-ffunction-sections", "-Wl,--gc-sections")
        self.assert_mentions(self.call("./studio").stdout, "built without the studio", "npm was not found")


if __name__ == "__main__":
    unittest.main()
