"""Reads DICOM files: whose they are, which series they form, and the volumes that those hold."""
