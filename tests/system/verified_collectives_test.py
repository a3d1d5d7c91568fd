"""Every collective can be verified: sound ones count no errors, and damage is counted to the bit."""

import itertools
import unittest

from harness import OnMpi, OnSockets
from spy import SpyTest

ELEMENTS = ["integers", "doubles", "floats", "bytes"]
OPERATORS = ["sum", "product", "minimum", "maximum"]

# Each has a hole for its timing and one for what it moves.
REDUCTIONS = [
    "all tasks {} reduce {}", "all tasks {} scan {}", "all tasks {} exclusively scan {}",
    "all tasks {} reduce and scatter {}", "tasks {{0, 2, 3}} {} reduce {} to tasks {{1, 2}}",
    "tasks {{1, 2}} {} reduce {} to task 4", "all tasks t grouped by t mod 2 {} reduce {} to task t mod 2",
]
BLOCKS = [
    "all tasks t {} gather 2 (7*t) byte messages {} to task 2",
    "tasks {{1, 3}} {} gather a 99 byte message {} to task 0",
    "all tasks t grouped by t/3 {} gather a (20+t) byte message {} to all tasks",
    "task 1 {} scatters a (9*r) byte message {} to all tasks r",
    "task 3 {} scatters a 50 byte message {} to all other tasks",
    "all tasks t grouped by t mod 2 {} exchange 2 33 byte messages {}",
    "all tasks s {} multicast a (30+s) byte message {} to all other tasks",
    "tasks {{0, 3}} grouped by 0 {} multicast a 30 byte message {} to task 1",
]


def checked(statements: list[str]) -> str:
    """A sentence in which a task names each statement after which it has errors."""
    return " then\n".join(
        f'for 2 repetitions {{ {statement} }} then all tasks await completion then all tasks expect bit_errors to be '
        f'at most 0 as "{statement}" then all tasks reset their counters' for statement in statements) + ".\n"


class Sound:
    def test_every_kind_of_collective_verifies(self) -> None:
        # Each form meets each element and each operator, and each element each operator.
        kinds = itertools.cycle(f"{count} {ELEMENTS[i % 4]} using the {OPERATORS[(i + i // 4) % 4]} with verification"
                                for i, count in zip(range(16), itertools.cycle([3, 1003, 7])))
        timings = ["", "asynchronously"]
        statements = [form.format(timing, next(kinds)) for form in REDUCTIONS for timing in timings for _ in range(4)]
        statements += [form.format(timing, "with verification") for form in BLOCKS for timing in timings]
        statements.append("all tasks reduce 40 floats with verification from buffer 3 to all tasks "
                          "who receive the result into buffer 3")
        self.build('moves is "Moves" and comes from "--moves" or "-m" with default 0.\n'
                   "If moves > 0 then task 0 is assigned to processor 3.\n" + checked(statements),
                   env={"CXXFLAGS": "-O0"})
        for moves in (0, 1):
            self.assertEqual(self.launch(5, "./p", f"--moves={moves}").stderr, "")


class SoundOnMpi(Sound, OnMpi):
    def test_the_operator_that_the_program_was_built_with(self) -> None:
        self.build(checked([form.format(timing, "300 integers with verification")
                            for form in REDUCTIONS[:5] for timing in ("", "asynchronously")]), "--reduce=MPI_BAND")
        self.assertEqual(self.launch(4, "./p").stderr, "")


class SoundOnSockets(Sound, OnSockets):
    pass


class Damage(SpyTest):
    def test_flipped_bits_and_an_unwritten_result_are_counted(self) -> None:
        flips = "spy_flip(0); spy_flip(77); spy_flip(319);"
        handed_on = "task 0 reduces 40 bytes with verification to task 1"
        cases = [(flips, statement) for statement in [
            "all tasks reduce 10 floats with verification",
            "all tasks reduce 40 bytes using the maximum with verification to task 1",
            "all tasks exclusively scan 5 doubles using the product with verification",
            "all tasks reduce and scatter 20 integers with verification",
            "all tasks asynchronously scan 10 integers with verification",
            "all tasks gather a 20 byte message with verification to task 1",
            "task 0 asynchronously scatters a 40 byte message with verification to all tasks",
            "all tasks exchange a 20 byte message with verification",
            handed_on]] + [("spy_lose();", handed_on)]
        output = self.spy(2, "".join(
            f"""Task 1 backend executes "{sabotage}" then {statement} then all tasks await completion then
                task 1 outputs bit_errors then task 1 resets its counters.\n""" for sabotage, statement in cases))
        *flipped, lost = map(int, output.split())
        self.assertEqual(flipped, [3] * (len(cases) - 1))
        self.assertGreaterEqual(lost, 128)


if __name__ == "__main__":
    unittest.main()
