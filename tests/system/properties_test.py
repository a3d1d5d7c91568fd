"""The interpreter and compiled programs agree on generated programs."""

import unittest

from harness import BUILD, NCPTL, PARLANCE, PATIENCE_SECONDS, SystemTest

TOOLS = BUILD / "tests/properties"
SEED = 1
PARTS = 60
ACCEPTED, FAULTY, NEEDS_BUFFERING = 0, 1, 3
NAMES = 'If parts < 0 then {all tasks asynchronously synchronize named "a" then ' \
        'all tasks asynchronously synchronize named "b"}.\n'


class PropertyTest(SystemTest):
    def generate(self, seed, count, depth, pattern, *flags):
        return self.call(TOOLS / "generate", seed, count, depth, pattern, *flags).stdout.split("\0")[:-1]

    def attempt(self, *words, statuses):
        """The status, which must be one of those, and standard output."""
        process = self.start(*words)
        out, err = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertIn(process.returncode, statuses, err[-2000:])
        return process.returncode, out

    def program(self, seed, depth, *flags):
        """Its parts run only if their bits are set in --parts, so that one build serves for many cases."""
        parts = self.generate(seed, PARTS, depth, "@b then\nall tasks await completion", *flags)
        return 'parts is "Parts" and comes from "--parts" or "-p" with default 0.\n' + "".join(
            f"If parts >> {number} is odd then {{{part}}}.\n" for number, part in enumerate(parts)) + (
            NAMES if flags else "")


class Plans(PropertyTest):
    def assert_equal_plans(self, seed, *flags):
        """Returns the plans."""
        source = self.program(seed, 3, *flags)
        self.build(source, env={"CXXFLAGS": f"-O0 '-Wl,--whole-archive,{TOOLS}/libemitted_plans.a,--no-whole-archive'"})
        # Two parts at a time too, since the first hands on its mapping and its random streams.
        cases = [f"{tasks} {SEED + tasks} {parts << number}"
                 for number in range(PARTS) for tasks, parts in ((1, 1), (2, 1), (3, 3), (5, 1), (8, 3), (13, 1))]
        emitted, evaluated = (self.call(*words, stdin="\n".join(cases)).stdout.split("\0")[:-1]
                              for words in (["./p"], [TOOLS / "evaluated_plans", "p.ncptl"]))
        compared = ""
        for case, one, other in zip(cases, emitted, evaluated, strict=True):
            # Of several errors, the two may meet different ones first.
            if not (one.startswith("refused") and other.startswith("refused")):
                self.assert_same_lines(one, other, f"seed {seed}; tasks, seed and parts {case}", source)
                compared += one
        self.assertLess(sum(plan.startswith("refused") for plan in emitted), len(cases) / 4)
        return compared

    def assert_same_lines(self, emitted, evaluated, case, source):
        """Shows the first difference with its statement; a whole diff could take minutes."""
        for one, other in zip(emitted.split("\n"), evaluated.split("\n")):
            if one != other:
                numbers = {int(line[5:line.index(":")]) for line in (one, other) if line.startswith("line ")}
                statements = "\n".join(source.split("\n")[number - 1] for number in numbers)
                self.fail(f"{case}\nemitted:   {one}\nevaluated: {other}\n{statements}")

    def test_emitted_code_and_the_evaluator_make_equal_plans(self):
        for seed in range(SEED, SEED + 3):
            self.assert_mentions(self.assert_equal_plans(seed),
                                 "starts to send", ": receive", "await", "barrier", "brings", "gets a result")

    def test_they_do_with_the_additions_to_the_language_too(self):
        plans = "".join(self.assert_equal_plans(seed, "--additions") for seed in range(SEED, SEED + 4))
        self.assert_mentions(plans, "gather of", "scatter of", "exchange of", " in turn", "form 1", "form 2", "form 3",
                             "pending under name 2", "await of name 1", ": expect", ": log")


class Values(PropertyTest):
    def outputs(self, count, *words):
        """Starts again after each item that is a run error."""
        lines, status = [], 1
        while status != 0 and len(lines) < count:
            status, out = self.attempt(*words, f"--seed={SEED}", f"--first={len(lines)}", statuses=(0, 1))
            lines += out.splitlines() + ["error"] * status
        return lines

    def test_floating_point_outputs_are_equal(self):
        items = self.generate(SEED, 250, 3, "let @x be @n - 2@+ while task 0 outputs @R@-")
        self.build('first is "First" and comes from "--first" or "-f" with default 0.\n' + "".join(
            f"If first <= {number} then {item}.\n" for number, item in enumerate(items)), backend="c_seq")
        compiled = self.outputs(len(items), "./p")
        interpreted = self.outputs(len(items), NCPTL, "--quiet", "--backend=interpret", "p.ncptl")
        for item, one, other in zip(items, compiled, interpreted, strict=True):
            self.assertEqual(one, other, item)
        self.assertGreater(sum("." in line for line in compiled), len(items) / 8)
        self.assertLess(compiled.count("error"), len(items) / 8)


class Verdicts(PropertyTest):
    def verdict(self, tasks, parts):
        return self.attempt(PARLANCE, "check", "p.ncptl", "-n", tasks, "--", f"--seed={SEED}", f"--parts={parts}",
                            statuses=(ACCEPTED, FAULTY, NEEDS_BUFFERING))[0]

    def test_what_check_accepts_finishes_with_synchronous_sends(self):
        counters = ' and " " and '.join(["p", "msgs_sent", "bytes_sent", "msgs_received", "bytes_received"])
        source = self.program(SEED + 100, 2) + f"All tasks p output {counters}.\n"
        self.write("p.ncptl", source)
        for tasks in (2, 3, 5):
            # Starting MPI is slow, so one run has every part that is accepted after the earlier ones.
            parts, verdicts = 0, []
            for number in range(PARTS):
                verdicts.append(self.verdict(tasks, parts | 1 << number))
                parts |= 1 << number if verdicts[-1] == ACCEPTED else 0
            self.assertGreater(verdicts.count(ACCEPTED), PARTS / 4)
            self.assertGreater(verdicts.count(FAULTY), PARTS / 8)
            self.assertIn(NEEDS_BUFFERING, verdicts)
            options = f"--seed={SEED}", f"--parts={parts}"
            real = self.run_source(source, "-n", tasks, "--ssend", "--timeout=120", "--", *options)
            simulated = self.ncptl("--quiet", "--backend=interpret", "p.ncptl", f"--tasks={tasks}", *options)
            self.assertEqual(sorted(real.stdout.splitlines()), sorted(simulated.stdout.splitlines()))
            self.assertRegex(real.stdout, r"(?m)^\d+ [1-9]\d* [1-9]")


if __name__ == "__main__":
    unittest.main()
