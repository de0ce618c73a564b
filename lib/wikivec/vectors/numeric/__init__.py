"""Arrays, bags and packed matrices. Nothing here knows of words or wikis."""
