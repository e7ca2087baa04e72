"""The prediction guard at serving time: image checks, lab identification and label confidence."""
