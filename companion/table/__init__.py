"""The running table: one writer, the log under it, and the view that it publishes."""
