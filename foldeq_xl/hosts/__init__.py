"""What each spreadsheet program needs, derived from the catalog."""
