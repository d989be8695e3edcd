"""Five deals that are the same for everyone."""
