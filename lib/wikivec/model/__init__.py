"""A finished run as its users see it. Nothing here needs Spark or Java."""
