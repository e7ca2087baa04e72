"""One trainer per recipe kind. They share the run setup and do not import each other."""
