"""After Chen and Ma, "Embedding Wikipedia Title Based on Its Wikipedia Text and Categories"."""

from wikivec.vectors.titles.space import TitleSpace

__all__ = ["TitleSpace"]
