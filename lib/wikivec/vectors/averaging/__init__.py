"""Document vectors by partition averaging (Gupta et al.), without the words × (k · dim) table."""
