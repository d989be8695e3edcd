"""A table for friends, each at their own device."""
