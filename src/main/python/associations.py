"""Gives each user of the stack file an association, and removes those of ours that the file no longer has."""

from collections.abc import Collection, Iterable, Iterator

from ledger import Ledger
from slurm import Database, Slurm
from wanted import Wanted

FALLBACK = "unassigned"
"""The account of those who have no other. Without one, Slurm would refuse their jobs."""

BATCH = 200
"""The most users in one command."""

Pair = tuple[str, str]


def needed(wanted: Wanted, ledger: Ledger, database: Database, queued: Collection[str]) -> set[Pair]:
    """The associations that the file asks for."""
    others = {user for user, _ in database.associations - _ours(ledger)}
    return (
        {(user, account or FALLBACK) for user, account in wanted.users.items() if account or user not in others}
        | {(user, account) for user, accounts in wanted.more_accounts.items() for account in accounts}
        | {(user, FALLBACK) for user in queued if user not in wanted.users and user not in others}
    )


def reconcile(slurm: Slurm, wanted: Wanted, ledger: Ledger, cluster: str) -> list[str]:
    """Says what Slurm would not let go yet."""
    database = slurm.database(cluster)
    pairs = needed(wanted, ledger, database, slurm.queue_owners())
    accounts = {account for _, account in pairs} | {FALLBACK, *wanted.accounts}
    # Written down first, so that what a failed pass has made is still ours.
    ours = _ours(ledger) | {pair for pair in pairs if pair[0] in wanted.users}
    ledger.associations = sorted("=".join(pair) for pair in ours)
    ledger.accounts = sorted({*ledger.accounts, *(accounts - database.accounts)})

    def change(*words: str) -> str:
        return slurm.attempt("sacctmgr", "--immediate", *words, f"cluster={cluster}")

    for account in sorted(accounts - database.accounts):
        slurm.ask("sacctmgr", "--immediate", "add", "account", f"name={account}", f"cluster={cluster}")
    # A user's first account becomes the default.
    new = pairs - database.associations
    more = {(user, account) for user, account in new if account in wanted.more_accounts.get(user, ())}
    for account, users in [*_batches(new - more), *_batches(more)]:
        slurm.change("add", "user", "name=" + ",".join(users), f"account={account}", f"cluster={cluster}")

    gone = (ours - pairs) & database.associations
    kept = (database.associations | pairs) - gone
    for account, users in _batches(_new_defaults(wanted, database, gone, kept).items()):
        where = ("where", "name=" + ",".join(users), f"cluster={cluster}")
        slurm.change("modify", "user", *where, "set", f"DefaultAccount={account}")

    notes, left = [], set()
    for account, users in _batches(gone):
        # One user's jobs hold up the whole batch.
        if len(users) > 1 and not change("delete", "user", "where", "name=" + ",".join(users), f"account={account}"):
            continue
        for user in users:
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


def _batches(pairs: Iterable[Pair]) -> Iterator[tuple[str, list[str]]]:
    """Users by account, since a command for each user would take minutes."""
    members: dict[str, list[str]] = {}
    for user, account in sorted(pairs):
        members.setdefault(account, []).append(user)
    for account, users in members.items():
        yield from ((account, users[start : start + BATCH]) for start in range(0, len(users), BATCH))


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
