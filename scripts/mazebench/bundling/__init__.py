"""`bundle`: a study as one archive, for others to repeat, with nothing that names its author."""
