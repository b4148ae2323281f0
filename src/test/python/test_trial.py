import unittest
from unittest.mock import patch

import trial
from commands import Result
from findings import Failed, Note, Passed
from support import StandInSlurm, record, refusal
from wanted import Partition, Wanted


class TrialTest(unittest.TestCase):
    def tried(self, nodes, job="JobState=COMPLETED", answers=None, **settings):
        self.slurm = StandInSlurm({"show job": job, "show nodes": '{"nodes": []}'})
        self.ran = []

        def as_user(user, command):
            line = f"{user}: " + " ".join(command)
            self.ran.append(line)
            return next((answer for part, answer in (answers or {}).items() if part in line), Result(0, "hi\n7\n", ""))

        wanted = Wanted(users={"a": "x", "b": "y"}, partitions={"gpu": Partition("gpu")})
        found = trial.Trial(self.slurm, as_user, wanted, "gpu", {"State": "UP", **settings}, nodes).run()
        self.text = found.text
        return type(found)

    def test_an_idle_node_runs_a_job_with_one_accelerator_as_a_user_whom_the_partition_admits(self):
        self.assertIs(self.tried([record(0, "MIXED"), record(1)], AllowAccounts="y"), Passed)
        self.assertRegex(self.ran[0], "^b: sbatch .*--test-only")
        self.assertNotRegex(self.ran[0], "--time|--mem")
        self.assertRegex(self.ran[1], "^b: sbatch .*--nodelist=cpu-1 .*--gres=gpu:1")

    def test_a_busy_partition_is_only_asked(self):
        self.assertIs(self.tried([record(0, "MIXED"), record(1, "IDLE PLANNED")]), Passed)
        self.assertEqual(len(self.ran), 1)
        self.assertIn("--test-only", self.ran[0])

    def test_an_empty_one_gets_a_held_job_that_is_withdrawn(self):
        self.assertIs(self.tried([]), Passed)
        self.assertIn("--hold", self.ran[0])
        self.assertEqual(self.slurm.changes, ["scancel 7"])

    def test_a_refusal_fails_it_with_the_reason(self):
        self.assertIs(self.tried([record(0, "MIXED")], answers={"sbatch": refusal("Memory specification")}), Failed)
        self.assertIn("Memory specification", self.text)

    def test_one_user_at_a_limit_does_not(self):
        self.assertIs(self.tried([record()], answers={"a: ": refusal("violates accounting policy")}), Passed)

    def test_a_partition_for_others_is_noted(self):
        self.assertIs(self.tried([record()], answers={"sbatch": refusal("Invalid account")}, AllowAccounts="z"), Note)

    def test_a_failed_job_shows_what_srun_says(self):
        answers = {"srun --immediate": refusal("spank: no such plugin")}
        self.assertIs(self.tried([record()], "JobState=FAILED ExitCode=1:0", answers), Failed)
        self.assertIn("no such plugin", self.text)

    def test_it_does_not_wait_in_line_and_fails_a_job_that_would_wait_for_ever(self):
        with patch("trial.QUEUE_SECONDS", -1):
            self.assertIs(self.tried([record()], "JobState=PENDING Reason=Priority"), Passed)
            self.assertEqual(self.slurm.changes, ["scancel --quiet 7"])
            self.assertIs(self.tried([record()], "JobState=PENDING Reason=PartitionTimeLimit"), Failed)

    def test_nodes_that_an_admin_drained_are_a_warning_and_those_that_a_prolog_drained_are_not(self):
        self.assertIs(self.tried([record(0, "DRAIN", reason="repair")]), Note)
        self.assertIs(self.tried([record(0, "DRAIN", reason="Prolog error")]), Failed)
