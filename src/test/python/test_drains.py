import unittest

import drains
from ledger import Ledger
from support import StandInSlurm, by_name, record, worker

RESTORED = 'scontrol update NodeName=cpu-0 State=DRAIN Reason="bad fan"'
LIFTED = "scontrol update NodeName=cpu-0 State=UNDRAIN"


class DrainsTest(unittest.TestCase):
    def setUp(self):
        self.ledger = Ledger()
        self.assertEqual(self.one_pass([worker()], record(state="IDLE DRAIN", reason="bad fan")), [])

    def one_pass(self, pods, *found, scripts="first", day=0):
        slurm = StandInSlurm()
        drains.observe(self.ledger, pods, by_name(*found), scripts, day)
        drains.lift_mended(slurm, self.ledger, pods, by_name(*found), scripts)
        drains.restore(slurm, self.ledger, pods, by_name(*found))
        self.ledger = Ledger.parse(self.ledger.text())
        return slurm.changes

    def test_a_restart_does_not_lift_it(self):
        self.assertEqual(self.one_pass([worker(uid="later")], record()), [RESTORED])

    def test_an_admin_does(self):
        self.assertEqual(self.one_pass([worker()], record()), [])
        self.assertEqual(self.one_pass([worker(uid="later")], record()), [])

    def test_an_admin_does_after_a_restart_too(self):
        self.one_pass([worker(uid="later")], record(state="IDLE DRAIN", reason="bad fan"))
        self.assertEqual(self.one_pass([worker(uid="later")], record()), [])

    def test_it_returns_when_the_operator_gives_up_a_roll(self):
        rolling = record(state="MIXED DRAIN", reason="slurm-operator: Pod is pending termination")
        self.assertEqual(self.one_pass([worker(cordoned=True)], rolling), [])
        self.assertEqual(self.one_pass([worker()], record(state="MIXED")), [RESTORED])

    def test_it_stays_with_the_machine(self):
        swapped = [worker(0, host="node-1", uid="a"), worker(1, host="node-0", uid="b")]
        self.assertEqual(self.one_pass(swapped, record(0), record(1)), [RESTORED.replace("cpu-0", "cpu-1")])

    def test_the_placeholder_gives_way_to_the_reason_or_to_service(self):
        fresh = record(state="IDLE DRAIN", reason=drains.PLACEHOLDER)
        self.assertEqual(self.one_pass([worker(uid="later")], fresh), [RESTORED])
        self.ledger = Ledger()
        self.assertEqual(self.one_pass([worker(uid="later")], fresh), [LIFTED])

    def test_what_a_restart_mends_is_not_carried(self):
        for state, reason in (("DOWN", "Not responding"), ("DRAIN INVALID_REG", "Low RealMemory")):
            self.ledger = Ledger()
            self.one_pass([worker()], record(state=state, reason=reason))
            self.assertEqual(self.ledger.drains, {})

    def test_an_edited_prolog_lifts_its_own_drain_and_no_other(self):
        self.assertEqual(self.one_pass([worker()], record(state="DRAIN", reason="bad fan"), scripts="second"), [])
        failed = record(state="IDLE DRAIN", reason="Prolog error")
        self.assertEqual(self.one_pass([worker()], failed, scripts="second"), [])
        self.assertEqual(self.one_pass([worker()], failed, scripts="third"), [LIFTED])

    def test_a_machine_that_is_long_gone_is_forgotten(self):
        self.one_pass([], day=29)
        self.assertIn("node-0", self.ledger.drains)
        self.one_pass([], day=30)
        self.assertEqual(self.ledger.drains, {})
