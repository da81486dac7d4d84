"""The rules of Café International, on frozen values. They know no camera and no page."""
