"""The rules of Savannah Café, on frozen values. They know no camera and no page."""
