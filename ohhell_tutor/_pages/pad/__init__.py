"""`?page=pad`: a score pad for an evening with real cards."""
