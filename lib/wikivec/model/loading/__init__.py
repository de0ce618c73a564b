"""Opening a run: mapping its files, checking them, and making objects of them."""
