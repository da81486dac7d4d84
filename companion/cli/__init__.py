"""The `companion` command: the only place that opens devices and wires the parts together."""
