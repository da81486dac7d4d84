"""The games that were played: the family's record, and the story of each."""
