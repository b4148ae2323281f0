"""Gives each user of the stack file an association, and removes those of ours that the file no longer has."""

from collections.abc import Collection

from ledger import Ledger
from slurm import Database, Slurm
from wanted import Wanted

FALLBACK = "unassigned"
"""The account of those who have no other. Without one, Slurm would refuse their jobs."""

Pair = tuple[str, str]


def needed(wanted: Wanted, ledger: Ledger, database: Database, queued: Collection[str]) -> set[Pair]:
    """The associations that the file asks for."""
    others = {user for user, _ in database.associations - _ours(ledger)}
    return {(user, account or FALLBACK) for user, account in wanted.users.items() if account or user not in others} | {
        (user, FALLBACK) for user in queued if user not in wanted.users and user not in others
    }


def reconcile(slurm: Slurm, wanted: Wanted, ledger: Ledger, cluster: str) -> list[str]:
    """Says what Slurm would not let go yet."""
    database = slurm.database(cluster)
    pairs = needed(wanted, ledger, database, slurm.queue_owners())
    accounts = {account for _, account in pairs} | {FALLBACK}
    # Written down first, so that what a failed pass has made is still ours.
    ours = _ours(ledger) | {pair for pair in pairs if pair[0] in wanted.users}
    ledger.associations = sorted("=".join(pair) for pair in ours)
    ledger.accounts = sorted({*ledger.accounts, *(accounts - database.accounts)})

    def change(*words: str) -> str:
        return slurm.attempt("sacctmgr", "--immediate", *words, f"cluster={cluster}")

    for account in sorted(accounts - database.accounts):
        slurm.ask("sacctmgr", "--immediate", "add", "account", f"name={account}", f"cluster={cluster}")
    for user, account in sorted(pairs - database.associations):
        slurm.ask("sacctmgr", "--immediate", "add", "user", f"name={user}", f"account={account}", f"cluster={cluster}")

    gone = (ours - pairs) & database.associations
    kept = (database.associations | pairs) - gone
    for user, account in sorted(_new_defaults(wanted, database, gone, kept).items()):
        where = ("where", f"name={user}", f"cluster={cluster}")
        slurm.ask("sacctmgr", "--immediate", "modify", "user", *where, "set", f"DefaultAccount={account}")

    notes, left = [], set()
    for user, account in sorted(gone):
        if refusal := change("delete", "user", "where", f"name={user}", f"account={account}"):
            left.add((user, account))
            notes.append(f"{user} stays in the account {account} until Slurm lets that go: {refusal}")
    ledger.associations = sorted("=".join(pair) for pair in (ours & pairs) | left)

    used = accounts | {account for _, account in kept | left} | database.parents
    for account in sorted(set(ledger.accounts) - used):
        if account not in database.accounts or not change("delete", "account", "where", f"name={account}"):
            # That leaves the account's name, which another cluster of the database may use.
            if not slurm.has_associations(account):
                slurm.attempt("sacctmgr", "--immediate", "delete", "account", "where", f"name={account}")
            ledger.accounts.remove(account)
    return notes


def _new_defaults(wanted: Wanted, database: Database, gone: set[Pair], kept: frozenset[Pair]) -> dict[str, str]:
    """Slurm refuses to delete a user's default account while the user has another."""
    orphaned = {user for user, _ in gone & database.defaults}
    known = {user for user, _ in database.associations}
    return {user: account for user, account in sorted(kept, reverse=True) if user in orphaned} | {
        user: account
        for user, account in wanted.users.items()
        if account and user in known and (user, account) not in database.defaults
    }


def _ours(ledger: Ledger) -> set[Pair]:
    return {(user, account) for user, _, account in (entry.partition("=") for entry in ledger.associations)}
