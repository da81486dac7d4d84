"""How the computer plays Savannah Café."""
