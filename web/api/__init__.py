"""The HTTP interface for programs and for the pages' scripts. docs/http.md describes it."""
