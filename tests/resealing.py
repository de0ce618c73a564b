"""Change a copy of a run as a stage might have, where `wikivec.load` would refuse a change by hand."""

import json
import shutil

import numpy as np

from wikivec.config.documents import DocumentSettings
from wikivec.store.files import LocalFiles, walk
from wikivec.store.manifest import FileRecord, read_manifest, write_manifest
from wikivec.store.model_format import describe_folder
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.partitions import open_memberships
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.words.space import WordSpace, idf


def reseal(run):
    """Record the files of a run, or of a model folder, as they are now."""
    files, model = LocalFiles(), run / "model" if (run / "model").exists() else run
    for folder in model.iterdir():
        described = describe_folder(folder)
        described.checksums = json.loads((folder / "format.json").read_bytes())["checksums"]
        (folder / "format.json").unlink()
        described.save(folder)
    manifest = read_manifest(files, str(run))
    for stage in manifest.stages.values():
        for output in stage.outputs:
            stage.outputs[output] = {
                name: FileRecord(
                    size=it.size, modified=it.modified, sha256=files.digest(f"{run}/{output}/{name}")
                )
                for name, it in walk(files, f"{run}/{output}").items()
            }
    if manifest.stages:
        write_manifest(files, str(run), manifest)
    return run


def retrain(model):
    """Put other numbers of the same shapes in new files, as another training would."""
    for path in [*model.glob("words/*.npy"), *model.glob("documents/*.npy")]:
        if (matrix := np.load(path)).ndim == 2:
            path.unlink()
            np.save(path, np.roll(matrix, 1, axis=0))
    return reseal(model)


def make_sparse(model):
    """Give a model folder the encoder of a method with sparse vectors, and no index."""
    words, memberships = WordSpace.open(model / "words"), open_memberships(model / "partitions")
    encoder = AveragingEncoder(DocumentSettings(method="fine"), words, memberships, idf(words), Transforms())
    record = (model / "documents" / "format.json").read_bytes()
    for name in ("documents", "index"):
        shutil.rmtree(model / name)
    encoder.save(model / "documents")
    (model / "documents" / "format.json").write_bytes(record)
    reseal(model)
    return encoder
