"""Settings: one file per section, `settings` to join them and `loading` to read them."""
