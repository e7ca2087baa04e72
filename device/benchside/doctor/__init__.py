"""Diagnoses an appliance and suggests a fix for each problem. It modifies nothing."""
