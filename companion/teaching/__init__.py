"""Teaching a box on the page, step by step."""
