"""Finding pages: by name, by keyword and by vector. Nothing here opens a run."""
