"""Damage that the network does to a verified message is counted, to the bit."""

import unittest

from harness import OnMpi, OnSockets
from spy import SpyTest

# On both sides of each change in the payload's layout: the seeds, the vectors and the stretches.
SIZES = [1, 3, 4, 7, 8, 11, 12, 13, 31, 32, 33, 63, 64, 65, 4127, 4128, 4129, 65537, 1048579]
EACH_SIZE = f"For each size in {{{', '.join(map(str, SIZES))}}}"

TRANSFERS = {
    "blocking": "task 0 sends a size byte message with verification to task 1",
    "asynchronous": "task 0 asynchronously sends a size byte message with verification to task 1 then "
                    "all tasks await completion",
    "misaligned": "task 0 sends a size byte message with verification to task 1 "
                  "who receives it as a 3 byte misaligned message",
    "broadcast": "task 0 multicasts a size byte message with verification to all other tasks",
}
# In both, the block from task 0 is the first in task 1's buffer.
EXCHANGES = {
    "all to all": "all tasks multicast a size byte message with verification to all other tasks",
    "irregular": "all tasks s multicast a size+s byte message with verification to all other tasks",
}


class Verification(SpyTest):
    def errors(self, loop, sabotage, transfers):
        """Task 1's bit errors in each iteration, by kind of transfer."""
        output = self.spy(2, "\n".join(
            f"""{loop} {{ all tasks reset their counters then task 1 backend executes {sabotage} then {transfer} then
                task 1 outputs "{name}:" and bit_errors }}.""" for name, transfer in transfers.items()))
        errors = {name: [] for name in transfers}
        for line in output.splitlines():
            name, _, count = line.partition(":")
            errors[name].append(int(count))
        return errors

    def assert_all(self, errors, expected):
        self.assertEqual(errors, dict.fromkeys(errors, expected))

    def test_every_bit_of_a_small_message(self):
        loop = "For each size in {1, ..., 13}, {71} for each place in {0, ..., 8*size-1}"
        self.assert_all(self.errors(loop, '"spy_flip(" and place and ");"', TRANSFERS | EXCHANGES), [1] * 8 * (91 + 71))

    def test_first_middle_and_last_bit_together(self):
        sabotage = '"spy_flip(0); spy_flip(" and 4*size+1 and "); spy_flip(" and 8*size-1 and ");"'
        self.assert_all(self.errors(EACH_SIZE, sabotage, TRANSFERS | EXCHANGES), [3] * len(SIZES))

    def test_the_last_block_of_an_exchange(self):
        output = self.spy(3, """
            Task 1 backend executes "spy_flip(8*300-1);" then
            all tasks multicast a 100 byte message with verification to all other tasks then
            task 1 backend executes "spy_flip(8*202-1);" then
            all tasks s multicast a 100+s byte message with verification to all other tasks then
            all tasks t output t and ": " and bit_errors.""")
        self.assertEqual(sorted(output.splitlines()), ["0: 0", "1: 2", "2: 0"])

    def test_a_receive_that_wrote_nothing_fails_though_a_sound_message_was_there(self):
        transfers = {name: f'{transfer} then task 1 backend executes "spy_lose();" then {transfer}'
                     for name, transfer in TRANSFERS.items()}
        errors = self.errors(EACH_SIZE, '""', transfers)
        self.assert_all({name: [count > 0 for count in counts] for name, counts in errors.items()}, [True] * len(SIZES))

    def test_a_relayed_message_keeps_its_damage_and_no_more(self):
        output = self.spy(3, """
            Task 0 sends a 1001 byte message with verification to unsuspecting task 1 then
            task 1 backend executes "spy_flip(5000);" then
            task 1 receives a 1001 byte message with verification into buffer 3 from task 0 then
            task 1 sends a 1001 byte message with data touching from buffer 3 to unsuspecting task 2 then
            task 2 receives a 1001 byte message with verification from task 1 then
            all tasks t output t and ": " and bit_errors.""")
        self.assertEqual(sorted(output.splitlines()), ["0: 0", "1: 1", "2: 1"])


class Payloads:
    def test_sound_messages_have_no_errors(self):
        transfers = (TRANSFERS | EXCHANGES).values()
        self.build("".join(f"{EACH_SIZE} {{ {transfer} then task 1 outputs bit_errors }}.\n" for transfer in transfers))
        self.assertEqual(self.launch(2, "./p").stdout, "0\n" * len(SIZES) * len(transfers))

    def test_bits_that_a_relay_flips_are_counted(self):
        self.build(f"""{EACH_SIZE} {{
            all tasks reset their counters then
            task 0 sends a size byte message with verification to task 1 who receives it into buffer 3 then
            task 1 backend executes "((char *)ncptl_get_message_buffer(3))[" and "(ncptl_int)" and size-1 and "] ^= 1;"
            then task 1 sends a size byte message from buffer 3 to unsuspecting task 0 then
            task 0 receives a size byte message with verification from task 1 then
            task 0 outputs bit_errors }}.""")
        self.assertEqual(self.launch(2, "./p").stdout, "1\n" * len(SIZES))


class PayloadsOnMpi(Payloads, OnMpi):
    pass


class PayloadsOnSockets(Payloads, OnSockets):
    pass


if __name__ == "__main__":
    unittest.main()
