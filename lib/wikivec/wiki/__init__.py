"""Dumps, SQL tables, corpus files and wikitext, in plain Python."""
