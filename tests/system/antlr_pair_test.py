"""An ANTLR tool that does not match its runtime is explained while configuring, and the way out works."""

import re
import unittest

from harness import BUILD, ROOT, SystemTest

PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(Pair LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
include("{ROOT}/cmake/Antlr.cmake")
"""

# Its arguments end with: -o FOLDER GRAMMAR
TOOL_OF_ANOTHER_VERSION = """#!/bin/bash
[ $# -gt 0 ] || exec echo 'ANTLR Parser Generator  Version 4.99.1'
echo 'antlr4::OnlyInAnotherVersion data;' >"${@: -2:1}/ProbeLexer.cpp"
"""


class AntlrPair(SystemTest):
    def configure(self, tool, status):
        settings = [f"-D{name}={self.found[name]}" for name in ("ANTLR4_INC", "ANTLR4_LIB")]
        return self.call("cmake", "-Bbuild", "-GNinja", f"-DANTLR4_TOOL={tool}", *settings, status=status).stderr

    def test_mismatch_and_way_out(self):
        self.found = dict(re.findall(r"^(ANTLR4_\w+):\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
        self.write("CMakeLists.txt", PROJECT)
        tool = self.folder / self.write("antlr4", TOOL_OF_ANOTHER_VERSION)
        self.assertIn("does not run", " ".join(self.configure(tool, 1).split()))
        tool.chmod(0o700)
        message = self.configure(tool, 1)
        self.assert_mentions(message, "do not match", f"tool 4.99.1: {tool}", "-DANTLR4_TOOL=", "-DANTLR4_ROOT=")
        self.assertRegex(message, r"runtime 4\.\d+")
        self.assertIn("antlr4", self.read("build/generated/probe/compiler.log"))
        self.configure(self.found["ANTLR4_TOOL"], 0)


if __name__ == "__main__":
    unittest.main()
