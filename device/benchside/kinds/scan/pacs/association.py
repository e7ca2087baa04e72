"""Opens an association with another application entity, and says why one cannot be opened."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydicom.uid import UID, ExplicitVRLittleEndian, ImplicitVRLittleEndian
from pynetdicom import AE, evt
from pynetdicom.association import Association

from benchside.errors import BenchsideError
from benchside.kinds.scan.settings import DicomNode

# By the source and reason of an A-ASSOCIATE-RJ: PS3.8 table 9-21.
_REJECTION_DESCRIPTIONS = {
    (1, 3): "it does not recognise the calling AE title",
    (1, 7): "it does not recognise the called AE title",
    (3, 1): "it is congested",
    (3, 2): "it has too many associations",
}


class AssociationError(BenchsideError):
    """No association could be opened. The message never quotes the peer."""


@contextmanager
def open_association(
    node: DicomNode, calling_ae_title: str, sop_classes: Sequence[UID], timeout_s: float
) -> Iterator[Association]:
    """Yield an association with `node` that has accepted all of `sop_classes`."""
    entity = AE(calling_ae_title)
    entity.connection_timeout = entity.acse_timeout = entity.dimse_timeout = timeout_s
    # It is idle while a segmentation is encoded, and each wait has one of the other timeouts.
    entity.network_timeout = None
    for sop_class in sop_classes:
        entity.add_requested_context(sop_class, [ExplicitVRLittleEndian, ImplicitVRLittleEndian])
    connection_events: list[object] = []
    try:
        association = entity.associate(
            node.host,
            node.port,
            ae_title=node.ae_title,
            evt_handlers=[(evt.EVT_CONN_OPEN, connection_events.append)],
        )
    except socket.gaierror:
        raise AssociationError("its host name is unknown") from None
    if association.rejected_contexts:
        association.release()
        names = (UID(context.abstract_syntax or "").name for context in association.rejected_contexts)
        raise AssociationError(f"it does not accept {' or '.join(names)}")
    if not association.is_established:
        raise AssociationError(
            _describe_failure(association) if connection_events else "it accepts no connection"
        )
    try:
        yield association
    finally:
        association.release()


def _describe_failure(association: Association) -> str:
    if association.is_rejected:
        response: Any = association.acceptor.primitive
        return _REJECTION_DESCRIPTIONS.get(
            (response.result_source, response.diagnostic), "it rejects associations"
        )
    return "it does not answer as a DICOM node"
