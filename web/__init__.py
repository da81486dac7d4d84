"""The tablet's pages and the HTTP interface."""
