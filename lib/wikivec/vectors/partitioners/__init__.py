"""Ways to partition a vocabulary. Each module here is one value of `partition.method`.

A module defines the four functions of `wikivec.vectors.partitions.Partitioner`. Settings are checked
against `NAMES`, so this file imports none of them.
"""

import pkgutil

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))
