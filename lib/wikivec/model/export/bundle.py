"""A model to ship: one folder that `wikivec.load` opens, with 4 bits for each number of its matrices."""

import json
import os
import shutil
from pathlib import Path

import numpy as np

from wikivec.credentials import without_credentials
from wikivec.errors import InputError
from wikivec.model.export.card import CARD, describe_run, write_card
from wikivec.model.export.output import output_path
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.loading.run_files import BUNDLE
from wikivec.search.index import ARTICLES, TABLE_FILES, quantise_table, write_index
from wikivec.search.neighbours import CodeIndex
from wikivec.store.manifest import FORMAT_FILE
from wikivec.store.model_format import describe_folder, read_model_format
from wikivec.store.staging import contents, staged_folder
from wikivec.text.lexicon import HashSet
from wikivec.vectors.joint.encoder import JointEncoder
from wikivec.vectors.numeric.quantised import Quantised, open_matrix

BITS = 4
ENCODE_BYTES = 290_000_000  # of the lexicon and a learned encoder's table together
# By folder. Senses are told apart by the exact word vectors that they were found with.
_MATRICES = {
    "words": "vectors.npy",
    "document_words": "vectors.npy",
    "title_vectors": "vectors.npy",
    "category_vectors": "vectors.npy",
    "index": ARTICLES,
}
_UNREAD = (FORMAT_FILE, TABLE_FILES, "names/folded/")  # the index finds names in the other script too
CODE_SHARE = 2 / 3  # of each code's bits: 4-bit vectors cannot rank as finely as whole codes could find
_LEFT_OUT = ("partitions",)  # only `explain` reads it, and that needs the tokens table


def write_bundle(
    artifacts: RunArtifacts, out: str | os.PathLike[str], only_encode: bool, with_text: bool, overwrite: bool
) -> int:
    """Write the folder `out`, and say how many bytes it holds."""
    target = output_path(out, artifacts)
    if artifacts.is_bundle:
        raise InputError(artifacts.folder, "is a bundle already: export from the run that it was made of")
    names = (
        artifacts.text_folders
        if only_encode
        else [name for name in artifacts.integrity.formats if name not in (*_LEFT_OUT, "texts")]
    )
    names = [*names, "texts"] if with_text else names
    for name in names:
        artifacts.check(name, whole=True)  # or damage would be given new hashes
    with staged_folder(target, lambda: _check_replaceable(target, overwrite)) as staging:
        _write_model(artifacts, names, staging, only_encode)
        facts = describe_run(artifacts) | {"only_encode": only_encode, "text": with_text, "bits": BITS}
        (staging / BUNDLE).write_text(json.dumps(facts, ensure_ascii=False, indent=1), encoding="utf-8")
        write_card(staging, facts)
    return _size(target)


def _write_model(artifacts: RunArtifacts, names: list[str], folder: Path, only_encode: bool) -> None:
    for name in names:
        for file, content in artifacts.snapshot.files(f"{artifacts.model}/{name}").items():
            if not file.startswith(_UNREAD):
                (folder / name / file).parent.mkdir(parents=True, exist_ok=True)
                if file == "settings.json":  # format 2 kept passwords
                    content = without_credentials(bytes(content).decode()).encode()
                (folder / name / file).write_bytes(content)
    if not (only_encode or artifacts.has("index")) and artifacts.has("title_vectors"):
        table = artifacts.table("document_vectors") if artifacts.has_table("document_vectors") else None
        articles = None if table is None else quantise_table(table, artifacts.titles)
        write_index(folder / "index", artifacts.names, artifacts.words, artifacts.title_vectors, articles)
    for name, file in _MATRICES.items():
        if (path := folder / name / file).exists() and not (name == "words" and artifacts.has("senses")):
            Quantised.of(open_matrix(path), BITS).save(path)
    for path in folder.glob("index/*/codes.npy"):
        CodeIndex.open(path.parent).shortened(CODE_SHARE).save(path.parent)
    if "lexicon" in names:
        _trim_lexicon(artifacts, folder / "lexicon")
    if artifacts.has("documents") and isinstance(encoder := artifacts.encoder, JointEncoder):
        shutil.rmtree(folder / "documents")
        encoder.save_compact(
            folder / "documents", max(ENCODE_BYTES - _size(folder / "lexicon"), ENCODE_BYTES // 2)
        )

    described = {path: describe_folder(path) for path in folder.iterdir()}
    checksums = {f"model/{path.name}": each.checksum for path, each in described.items()}
    for path, each in described.items():
        each.model_copy(update={"checksums": checksums}).save(path)


def _trim_lexicon(artifacts: RunArtifacts, folder: Path) -> None:
    """New text has no links and no title of its own."""
    nothing = np.empty(0, np.uint64)
    lexicon = artifacts.tokenizer.lexicon._replace(aliases=HashSet.build(nothing), own_entries=nothing)
    lexicon._replace(page_ids=np.empty(0, np.int64)).save(folder)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _check_replaceable(target: Path, overwrite: bool) -> None:
    if not target.exists() or (target.is_dir() and not contents(target)):
        return
    if not (target / BUNDLE).is_file():
        raise InputError(target, "exists, and is not a bundle: choose another name")
    if not overwrite:
        raise InputError(target, "exists: choose another name, or replace it with --overwrite")
    ours = {target / BUNDLE, target / CARD}
    for record in target.glob(f"*/{FORMAT_FILE}"):
        listed = read_model_format(record, record.read_bytes()).files
        ours |= {record, *(record.parent / file for file in listed)}
    for path in (path for top in contents(target) for path in (top, *top.rglob("*"))):
        if not path.is_dir() and path not in ours:
            raise InputError(
                path, "is in the way, and wikivec did not write it: move it, or choose another name"
            )
