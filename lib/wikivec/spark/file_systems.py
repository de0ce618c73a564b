"""The way to a run folder for a command that runs no stage."""

from wikivec.runner.workspace import spark_log
from wikivec.store.files import Files, LocalFiles, is_uri


def files_for(folder: str, master: str | None = None) -> Files:
    """The file system that holds a run folder. Only a URI imports and starts Spark."""
    if not is_uri(folder):
        return LocalFiles()
    from wikivec.spark.session import Cluster

    return Cluster(master, spark_log(folder)).files(folder)
