"""Document vectors by partition averaging (Gupta et al.), without the words × (k · dim) table."""

from wikivec.vectors.documents.encoder import DocumentEncoder

__all__ = ["DocumentEncoder"]
