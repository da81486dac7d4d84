"""How the computer plays Café International."""
