import numpy as np
import pytest
from langchain_core.vectorstores import InMemoryVectorStore

import wikivec


def test_a_store_finds_texts_and_survives_unknown_ones(demo_run):
    embeddings, texts = (
        wikivec.langchain.Embeddings(demo_run),
        ["长江流入东海", "香蕉的果肉很甜", "qzxwvk", ""],
    )
    store = InMemoryVectorStore.from_texts(texts, embeddings)
    assert store.similarity_search("很甜的水果", k=1)[0].page_content == texts[1]
    np.testing.assert_allclose(embeddings.embed_query(texts[0]), wikivec.load(demo_run).encode(texts[0]))
    scores = [score for _, score in store.similarity_search_with_score("vvkzq", k=4)]
    assert scores == pytest.approx([0] * 4, abs=0.15)


def test_the_retriever_gives_passages_with_their_pages(demo_run):
    model = wikivec.load(demo_run)
    retriever = wikivec.langchain.Retriever(model, k=2, options={"one_per_page": True})
    documents, expected = retriever.invoke("最长的河流"), model.passages("最长的河流", 2, one_per_page=True)
    assert [(each.page_content, each.metadata["title"]) for each in documents] == [
        (each.text, each.title) for each in expected
    ]
    assert [len(each) for each in retriever.batch(["河流", "qzxwvk"], k=3)] == [3, 0]
