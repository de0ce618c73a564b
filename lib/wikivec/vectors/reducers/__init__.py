"""Ways to shorten word-topic vectors. Each module here is one value of `documents.reduce`.

A module defines `fit`, as `wikivec.vectors.documents.projection.Reducer` describes it. Settings are checked
against `NAMES`, so this file imports none of them.
"""

import pkgutil

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))
