"""What the LIS requires before signing. It is kept in the journal, since the page has no config."""

import re
from sqlite3 import Connection

import msgspec

from benchside.journal.settings import get_setting, set_setting
from benchside.kinds.smear.counts.count import SpecimenCount
from benchside.kinds.smear.lis.settings import LisSettings
from benchside.kinds.smear.lis.worklist import find_patient_conflict

_POLICY_SETTING = "lis.policy"


class LisPolicy(msgspec.Struct, frozen=True):
    accession_pattern: str | None
    takes_orders: bool


def store_policy(db: Connection, settings: LisSettings | None) -> None:
    policy = settings and LisPolicy(settings.accession_pattern, takes_orders=settings.orders is not None)
    set_setting(db, _POLICY_SETTING, msgspec.json.encode(policy).decode())


def load_policy(db: Connection) -> LisPolicy | None:
    """Return the policy of the daemon's config, or None if that has no `lis`."""
    policy: LisPolicy | None = msgspec.json.decode(
        get_setting(db, _POLICY_SETTING) or "null", type=LisPolicy | None
    )
    return policy


def find_accession_error(pattern: str | None, name: str) -> str | None:
    if pattern and not re.fullmatch(pattern, name):
        return f"the name does not have the form of an accession number ({pattern}); rename the specimen"
    return None


def find_lis_blocker(db: Connection, count: SpecimenCount) -> str | None:
    """Return why `count` would be filed wrongly by the LIS, or None."""
    if (policy := load_policy(db)) is None:
        return None
    return find_accession_error(policy.accession_pattern, count.specimen) or find_patient_conflict(db, count)
