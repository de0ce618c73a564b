import numpy as np

from wikivec.store.tables import vector_column, vector_matrix


def test_a_null_vector_is_stored_as_null_and_read_as_zeros():
    column = vector_column(np.arange(6.0).reshape(3, 2), np.array([True, False, True]))
    assert column.to_pylist() == [[0, 1], None, [4, 5]]
    assert vector_matrix(column.slice(1), 2).tolist() == [[0, 0], [4, 5]]
