"""Files that a user asks a model for: vectors in other tools' formats, bundles, and encoded corpora."""

from wikivec.model.export.formats import export

__all__ = ["export"]
