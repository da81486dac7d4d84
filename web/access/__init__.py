"""How devices reach the table, and what each may do there."""
