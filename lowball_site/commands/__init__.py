"""One module for each subcommand of `lowball`, with `add_arguments` and `run`."""
