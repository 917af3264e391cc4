"""What each rule of the workflow does: one module per rule, each with a `run` function."""
