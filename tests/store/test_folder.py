import errno

import pytest

from wikivec.errors import WikivecError
from wikivec.store.files import LocalFiles
from wikivec.store.folder import hold


@pytest.mark.parametrize(
    "error", [OSError(errno.EDQUOT, "Disk quota exceeded"), OSError("212992 requested and 94080 written")]
)
def test_a_full_disk_is_called_that(tmp_path, error):
    with pytest.raises(WikivecError, match="a disk is full"), hold(LocalFiles(), str(tmp_path)):
        raise error


def test_other_faults_pass_unchanged(tmp_path):
    with pytest.raises(PermissionError), hold(LocalFiles(), str(tmp_path)):
        raise PermissionError(errno.EACCES, "Permission denied")
