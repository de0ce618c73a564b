"""category_graph and category_vectors: how categories lie within each other, and among the titles."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikivec.categories.graph import CategoryGraph
from wikivec.categories.vectors import CategorySpace, category_vectors
from wikivec.config.settings import Settings
from wikivec.runner.stage import Stage
from wikivec.spark.job import Job
from wikivec.store.parquet import Batches
from wikivec.store.tables import CATEGORY_PARENTS, CATEGORY_VECTORS, vector_column, vector_matrix
from wikivec.vectors.numeric.arrays import present
from wikivec.vectors.titles import TitleSpace

TASK_CATEGORIES = 20_000


def stages(settings: Settings) -> list[Stage]:
    """Two, since an older run has the inputs of only the second."""
    return [
        Stage(
            name="category_graph",
            inputs=("category_parents", "model/title_vectors"),
            outputs=("model/category_graph",),
            settings={},
            run=build_graph,
        ),
        Stage(
            name="category_vectors",
            inputs=("model/title_vectors",),
            outputs=("category_vectors", "model/category_vectors"),
            settings={},
            run=average_members,
        ),
    ]


def build_graph(job: Job) -> None:
    links = job.load("category_parents", CATEGORY_PARENTS).filter(~pc.field("hidden"))
    graph = CategoryGraph.build(TitleSpace.open(job.model("model/title_vectors")).categories, links)
    graph.save(job.model("model/category_graph"))
    job.counts["categories with no article of their own"] = len(graph.names) - len(graph.listed.names)
    job.dropped["links from or to a hidden category"] = job.rows("category_parents") - len(links)


def average_members(job: Job) -> None:
    titles = TitleSpace.open(job.model("model/title_vectors"))
    names, shipped = titles.categories.names, job.ship(job.model("model/title_vectors"), TitleSpace.open)

    def average(batches: Batches) -> Batches:
        space = shipped.get()
        for batch in batches:
            rows, offsets = batch["id"].to_numpy(), space.categories.member_offsets
            vectors = category_vectors(space, rows)
            columns = [space.categories.names.take(rows), offsets[rows + 1] - offsets[rows]]
            yield pa.record_batch(
                [*columns, vector_column(vectors, present(vectors))], CATEGORY_VECTORS.names
            )

    rows = job.spark.range(len(names), numPartitions=1 + len(names) // TASK_CATEGORIES)
    job.write_mapped("category_vectors", rows, average, CATEGORY_VECTORS)
    stored = job.load("category_vectors", CATEGORY_VECTORS)
    vectors = np.zeros((len(names), len(titles.mean)), np.float32)
    places = pc.index_in(stored["category"].cast(names.type), names).to_numpy()
    vectors[places] = vector_matrix(stored["vector"].combine_chunks(), vectors.shape[1])
    CategorySpace.indexed(vectors).save(job.model("model/category_vectors"))
