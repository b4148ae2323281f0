import unittest

import quotas
from ledger import Ledger
from support import StandInSlurm, refusal
from wanted import Wanted

NORMAL = "normal|0|||||cluster|00:00:00"


class QuotasTest(unittest.TestCase):
    def apply(self, wanted, accounts=(), qos=(NORMAL,), fields=None):
        slurm = StandInSlurm({"show qos": "\n".join(qos), "show associations": "\n".join(accounts)})
        self.ledger = Ledger(fields=fields or {})
        quotas.apply(slurm, wanted, self.ledger, "c")
        return slurm.changes

    def test_what_is_as_wanted_is_left_alone(self):
        wanted = Wanted(
            accounts={"a": {"GrpTRES=gres/gpu": "8", "QOS": "low,normal", "DefaultQOS": "normal"}},
            qos={"normal": {"MaxWall": "2880", "GraceTime": "90"}},
        )
        held = ["|a|root|7|3|cpu=4,gres/gpu=8|normal,low|normal", "u|a||1||||"]
        self.assertEqual(self.apply(wanted, held, ["normal|0|2-00:00:00||||cluster|00:01:30"]), [])
        self.assertEqual(self.ledger.accounts, [])

    def test_only_a_field_that_we_set_is_taken_back(self):
        held, ours = ["|a|root|7|3|cpu=4,gres/gpu=8||"], {"account a": ["GrpTRES=gres/gpu"]}
        changes = self.apply(Wanted(), held, fields=ours)
        self.assertEqual(changes, ["modify account where name=a set GrpTRES=gres/gpu=-1"])
        self.assertEqual(self.ledger.fields, {})

    def test_a_list_and_its_default_change_together(self):
        wanted = Wanted(accounts={"a": {"QOS": "normal", "DefaultQOS": "normal"}})
        changes = self.apply(wanted, ["|a|root|1|||low,normal|normal"])
        self.assertEqual(changes, ["modify account where name=a set QOS=normal DefaultQOS=normal"])

    def test_two_that_swap_roles_never_preempt_each_other(self):
        wanted = Wanted(qos={"low": {"Preempt": "normal"}, "normal": {}})
        held = ["low|0|||||cluster|00:00:00", "normal|0||||low|cluster|00:00:00"]
        changes = self.apply(wanted, qos=held, fields={"qos normal": ["Preempt"]})
        self.assertEqual(changes[0], "modify qos where name=normal set Preempt=")
        self.assertEqual(changes[1], "modify qos where name=low set Preempt=normal")

    def test_a_qos_stays_while_anything_needs_it(self):
        ledger = Ledger(qos=["free", "named", "theirs", "used"])
        slurm = StandInSlurm(
            {
                "show qos": "free\nnamed\ntheirs\nused\nby-hand",
                "squeue": "used|\n",
                "show partition": "PartitionName=gpu QoS=named",
                "name=theirs": refusal("is a default"),
            }
        )
        notes = quotas.remove_qos(slurm, Wanted(), ledger)
        self.assertEqual(slurm.changes, ["delete qos name=free", "delete qos name=theirs"])
        self.assertEqual((ledger.qos, len(notes)), (["named", "theirs", "used"], 3))

    def test_a_cap_waits_until_its_resource_is_counted(self):
        wanted = Wanted(accounts={"a": {"GrpTRES=gres/gpu": "8", "GrpJobs": "1"}})
        self.assertEqual([quotas.are_counted(wanted, known) for known in ("cpu", "cpu,gres/gpu")], [False, True])
