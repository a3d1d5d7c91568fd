"""The plots and figures of docs/studies/ are what its commands give today."""

import shutil
import sys
import unittest

from harness import BUILD, ROOT, SystemTest

PAGES = ROOT / "docs/studies"


class Studies(SystemTest):
    def check(self, pages, **how):
        return self.call(sys.executable, "-B", ROOT / "scripts/plot-studies", "--check", f"--build={BUILD}",
                         f"--pages={pages}", **how)

    def test_nothing_is_stale(self):
        self.check(PAGES)

    def test_a_changed_command_makes_its_plot_and_figures_stale(self):
        pages = shutil.copytree(PAGES, self.folder / "pages")
        page = pages / "reduction-order.md"
        page.write_bytes(page.read_bytes().replace(b"-n 1024", b"-n 512"))
        self.assert_mentions(self.check(pages, status=1).stderr, "reduction-order.svg is out of date",
                             "reduction-order.md should say")


if __name__ == "__main__":
    unittest.main()
