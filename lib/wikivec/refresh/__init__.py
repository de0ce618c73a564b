"""The monthly refresh: download, run, check, publish and prune."""
