import unittest

import associations
from ledger import Ledger
from support import StandInSlurm, refusal
from wanted import Wanted


class AssociationsTest(unittest.TestCase):
    def reconcile(self, users, held, ours=(), accounts=(), replies=None, elsewhere="other"):
        """`held` lists user=account, and each user's first is the default."""
        pairs = [entry.split("=") for entry in held]
        rows = [f"|{account}|root" for account in {"unassigned", *(account for _, account in pairs)}]
        self.slurm = StandInSlurm(
            {
                "associations where account=": elsewhere,
                "show associations": "\n".join(rows + [f"{user}|{account}|" for user, account in pairs]),
                "show users": "\n".join(f"{user}|{account}" for user, account in dict(reversed(pairs)).items()),
                **(replies or {}),
            }
        )
        self.ledger = Ledger(associations=list(ours), accounts=list(accounts))
        self.notes = associations.reconcile(self.slurm, Wanted(users=users), self.ledger, "c")
        return self.slurm.changes

    def test_a_moved_user_gets_the_new_account_before_losing_the_old(self):
        self.assertEqual(
            self.reconcile({"a": "new"}, ["a=old"], ours=["a=old"], accounts=["old"]),
            [
                "add account name=new",
                "add user name=a account=new",
                "modify user where name=a set DefaultAccount=new",
                "delete user where name=a account=old",
                "delete account where name=old",
            ],
        )
        self.assertEqual((self.ledger.associations, self.ledger.accounts), (["a=new"], ["new"]))

    def test_an_account_that_no_cluster_uses_goes_whole(self):
        self.reconcile({}, [], accounts=["old"], elsewhere="")
        self.assertEqual(self.slurm.changes, ["delete account where name=old"])
        self.assertEqual(self.reconcile({}, [], accounts=["old"]), [])

    def test_a_removed_user_keeps_what_an_admin_gave(self):
        self.assertEqual(
            self.reconcile({}, ["a=ours", "a=theirs", "b=ours"], ours=["a=ours"], accounts=["ours"]),
            ["modify user where name=a set DefaultAccount=theirs", "delete user where name=a account=ours"],
        )

    def test_what_the_first_release_made_is_adopted(self):
        self.assertEqual(self.reconcile({"a": "x"}, ["a=x"]), [])
        self.assertEqual((self.ledger.associations, self.ledger.accounts), (["a=x"], []))

    def test_nobody_who_could_submit_is_left_without_an_association(self):
        changes = self.reconcile({"a": "", "b": ""}, ["b=theirs"], replies={"squeue": "queued|(null)|\nb|theirs|"})
        self.assertEqual(changes, ["add user name=a,queued account=unassigned"])
        self.assertEqual(self.ledger.associations, ["a=unassigned"])

    def test_a_removal_that_jobs_block_is_reported_and_tried_again(self):
        self.reconcile({}, ["a=x"], ours=["a=x"], accounts=["x"], replies={"delete user": refusal("Job(s) active")})
        self.assertIn("a stays in the account x", self.notes[0])
        self.assertEqual((self.ledger.associations, self.ledger.accounts), (["a=x"], ["x"]))

    def test_the_users_of_one_account_take_one_command(self):
        self.assertEqual(self.reconcile({"a": "x", "b": "x"}, ["c=x"]), ["add user name=a,b account=x"])

    def test_one_user_with_jobs_holds_up_no_other(self):
        self.reconcile({}, ["a=x", "b=x"], ours=["a=x", "b=x"], replies={"name=a": refusal("Job(s) active")})
        self.assertEqual(self.ledger.associations, ["a=x"])
