"""Sends signed counts to the laboratory information system as HL7."""
