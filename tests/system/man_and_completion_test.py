"""The man pages and completions that the build writes, in groff and in the real shells."""

import os
import pty
import re
import select
import shutil
import unittest

from harness import BUILD, PATIENCE_SECONDS, SystemTest

SHARE = BUILD / "share"
OLD_COMMANDS = {"ncptl": 0, "ncptl-logextract": 1, "ncptl-logmerge": 1, "ncptl-logunmerge": 1}

# What is typed before Tab, and the word that it becomes.
CASES = {
    "parlance repr": "reproduce",
    "parlance run --laun": "--launcher",
    "parlance run --backend so": "sockets",
    "parlance run --backend=so": "--backend=sockets",
    "parlance run -n 2 all_pa": "all_pairs",
    "parlance run zp": "zprogram.ncptl",
    "parlance run latency --log-dir z": "zfolder/",
    "parlance sim latency --machine fug": "fugaku",
    "parlance sim latency --model worm": "wormhole",
    "parlance draw latency -o zp": "zprogram.ncptl",
    "parlance fmt run --ch": "--check",
    "parlance show --laun": "--laun",
    "parlance topo zp": "zp",
    "ncptl -b c_ud": "c_udgram",
    "ncptl-logextract --bookt": "--booktabs",
    "ncptl-logmerge -s zp": "zprogram.ncptl",
}


class ManPages(SystemTest):
    def assert_covers(self, page, help_text):
        result = self.call("groff", "-man", "-Tascii", "-P-cbou", "-ww", SHARE / f"man/man1/{page}.1")
        self.assertEqual(result.stderr, "")
        options = re.compile(r"(?<![\w-])--?[a-zA-Z][\w-]*")
        self.assertEqual(set(options.findall(help_text)) - set(options.findall(result.stdout)), set(), page)
        return " ".join(result.stdout.split())

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_each_command_has_a_page_with_its_options(self):
        top = self.parlance("--help").stdout
        subcommands = re.findall(r"^  ([a-z]+)  +(.*)", top, re.MULTILINE)
        self.assertIn("run", dict(subcommands))
        overview = self.assert_covers("parlance", top)
        for name, summary in subcommands:
            self.assertIn(f"parlance-{name}(1) {summary}", overview)
            self.assertIn(summary, self.assert_covers(f"parlance-{name}", self.parlance(name, "--help").stdout))
        for name, status in OLD_COMMANDS.items():
            self.assert_covers(name, self.call(BUILD / "bin" / name, "--help", status=status).stdout)


class Completion(SystemTest):
    def setUp(self):
        super().setUp()
        self.write("zprogram.ncptl", "")
        (self.folder / "zfolder").mkdir()

    def assert_completes(self, shell, setup):
        """Types each case at a terminal. `setup` binds Ctrl-T to print the line between << and >>, and clear it."""
        self.write("setup", setup)
        pid, terminal = pty.fork()
        if pid == 0:
            os.chdir(self.folder)
            os.execvpe(shell[0], shell, self.environment | {"TERM": "vt100"})
        self.addCleanup(os.close, terminal)

        def answer(keys, pattern):
            os.write(terminal, keys.encode())
            seen = ""
            while not (found := re.search(pattern, seen)):
                self.assertTrue(select.select([terminal], [], [], PATIENCE_SECONDS)[0], seen)
                seen += os.read(terminal, 4096).decode(errors="replace")
            return found

        answer("PS1=ready$((6*7)); . ./setup\n", "ready42")
        # zsh puts = after a long option that takes a value.
        completed = {typed: answer(typed + "\t\x14", "<<(.*?)=?>>")[1].split()[-1] for typed in CASES}
        self.assertEqual(completed, CASES)

    def test_bash(self):
        self.assert_completes(["bash", "--norc"], f"""
            for file in '{SHARE}'/bash-completion/completions/*; do . "$file"; done
            bind -x '"\\C-t": echo "<<$READLINE_LINE>>"; READLINE_LINE='""")

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        self.assert_completes(["zsh", "-f"], f"""
            fpath=('{SHARE}/zsh/site-functions' $fpath); autoload compinit; compinit -u -D
            show() {{ print -r "<<$BUFFER>>"; BUFFER= }}; zle -N show; bindkey '^T' show
            unsetopt auto_remove_slash""")

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish(self):
        script = "for file in $argv[1]/*; source $file; end; for typed in $argv[2..]; echo (complete -C $typed)[1]; end"
        lines = self.call("fish", "--no-config", "-c", script, SHARE / "fish/vendor_completions.d", *CASES).stdout
        offers = (line.split("\t")[0] for line in lines.split("\n"))
        self.assertEqual({typed: offer or typed.split()[-1] for typed, offer in zip(CASES, offers)}, CASES)


if __name__ == "__main__":
    unittest.main()
