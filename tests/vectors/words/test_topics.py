import numpy as np
from scipy.sparse import csr_array

from wikivec.vectors.words.topics import function_partitions


def test_the_partition_of_the_commonest_words_is_told_from_topics_and_the_shared_one():
    own = np.append(np.full(30, 4), np.arange(200) % 20)
    memberships = np.column_stack([np.eye(20)[own], np.full(len(own), 0.5)])
    assert function_partitions(csr_array(memberships)) == [4]
    assert function_partitions(csr_array(memberships[30:])) == []
    assert function_partitions(csr_array(np.ones((9, 1)))) == []
