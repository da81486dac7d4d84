"""Pictures, shapes and light."""
