import unittest

import records
from ledger import Ledger, Worker
from pods import NodeSet
from slurm import Record
from support import SET, StandInSlurm, by_name, record, refusal, worker
from wanted import Partition, Wanted

DELETE = "scontrol delete NodeName=cpu-0"


class RenewalTest(unittest.TestCase):
    def renew(self, pod, found, loaded=True, wanted=None):
        self.slurm = StandInSlurm()
        self.ledger = Ledger(workers={"cpu-0": Worker(SET, "node-0", "s/")})
        return records.renew(self.slurm, wanted or Wanted(), self.ledger, [pod], by_name(*found), loaded)

    def test_a_resized_worker_starts_once_its_record_is_gone(self):
        pod = worker(shape="larger", admitted=False, ready=False)
        self.assertEqual(self.renew(pod, [record(state="DOWN")]).admit, [pod])
        self.assertEqual(self.slurm.changes, [DELETE])
        self.assertEqual(self.ledger.workers["cpu-0"].shape, "larger/")

    def test_a_worker_that_only_restarts_keeps_its_record_whatever_is_loaded(self):
        pod = worker(admitted=False, ready=False)
        self.assertEqual(self.renew(pod, [record(state="DOWN")], loaded=False).admit, [pod])
        self.assertEqual(self.slurm.changes, [])

    def test_no_record_is_made_before_the_new_settings_are_loaded(self):
        self.assertEqual(self.renew(worker(admitted=False), [], loaded=False).admit, [])

    def test_a_record_with_a_job_stays_and_is_reported(self):
        done = self.renew(worker(shape="larger"), [record(state="MIXED")])
        self.assertEqual(self.slurm.changes, [])
        self.assertIn("cpu-0 keeps its earlier record", done.notes[0])
        self.assertEqual(self.ledger.workers["cpu-0"].shape, "s/")

    def test_an_invalid_record_is_renewed_at_a_restart_and_not_over_and_over(self):
        self.renew(worker(admitted=False), [record(state="DRAIN INVALID_REG")])
        self.assertEqual(self.slurm.changes, [DELETE])
        self.renew(worker(), [record(state="DRAIN INVALID_REG")])
        self.assertEqual(self.slurm.changes, [])

    def test_another_way_to_count_sockets_renews_an_idle_record(self):
        self.renew(worker(), [record()], wanted=Wanted(layout="numa_node_as_socket"))
        self.assertEqual(self.slurm.changes, [DELETE])

    def test_a_pod_of_the_first_release_is_left_alone(self):
        self.assertEqual(self.renew(worker(shape="", admitted=False), [record()]).admit, [])
        self.assertEqual(self.slurm.changes, [])


class PruneTest(unittest.TestCase):
    def prune(self, pods, node_sets, *found, replies=None):
        self.slurm = StandInSlurm(replies)
        return records.prune(self.slurm, "hpc", Ledger(), pods, node_sets, by_name(*found))

    def test_only_our_records_without_a_pod_go(self):
        self.prune(
            [worker(1)],
            {SET: NodeSet(SET, 1)},
            record(0, namespace="hpc", node_set=SET),
            record(1, namespace="hpc", node_set=SET),
            record(2, namespace="other", node_set=SET),
            record(3, namespace="hpc", node_set="their-own"),
            record(4),
            Record("cn001", frozenset({"DOWN"})),
        )
        self.assertEqual(self.slurm.changes, [DELETE])

    def test_a_record_stays_while_its_pod_is_being_made_again(self):
        self.prune([], {SET: NodeSet(SET, 1)}, record(namespace="hpc", node_set=SET))
        self.assertEqual(self.slurm.changes, [])

    def test_a_refusal_for_a_removed_pool_is_reported(self):
        notes = self.prune([], {}, record(namespace="hpc", node_set=SET), replies={"delete": refusal("reserved")})
        self.assertEqual(notes, ["The record of the removed worker cpu-0 stays for now: reserved."])


class DefaultMemoryTest(unittest.TestCase):
    def cap(self, ledger, loaded, held):
        slurm = StandInSlurm({"show partition": f"PartitionName=cpu DefMemPerCPU={loaded}"})
        wanted = Wanted(partitions={"cpu": Partition(memory_per_cpu=4000)})
        records.cap_default_memory(slurm, wanted, ledger, by_name(record(partitions=("cpu",), memory_per_cpu=held)))
        return [change.split("=")[-1] for change in slurm.changes]

    def test_it_follows_the_smallest_worker_and_comes_back(self):
        ledger = Ledger()
        self.assertEqual(self.cap(ledger, loaded=4000, held=1000), ["1000"])
        self.assertEqual(self.cap(ledger, loaded=1000, held=1000), [])
        self.assertEqual(self.cap(ledger, loaded=1000, held=4100), ["4000"])

    def test_a_value_that_someone_else_set_stays(self):
        self.assertEqual(self.cap(Ledger(), loaded=2222, held=1000), [])
