"""The run folder: table schemas, the manifest and mappable files."""
