"""A person's requests about the LIS. The page and the commands send them to the daemon."""

from typing import Literal

import msgspec

from benchside.kinds.smear.counts.commands import CommandResult, Revision, send_smear_request
from benchside.storage.data_directory import DataDirectory

LisAction = Literal["resend", "release", "discard", "remove_order"]


class LisRequest(msgspec.Struct, tag=True):
    action: LisAction
    target_id: Revision
    """The id of the order for `remove_order`, and otherwise that of the specimen."""
    user: str


def send_lis_request(data_directory: DataDirectory, request: LisRequest) -> str | None:
    """Have the daemon execute `request`. Return why it refused, or None once the change is stored."""
    return send_smear_request(data_directory, request, CommandResult).refusal
