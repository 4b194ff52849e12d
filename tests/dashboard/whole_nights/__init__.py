"""The parts of the machine that `test_whole_nights.py` runs."""

import pytest

pytest.register_assert_rewrite(__name__)  # so that a failed check shows both of its sides
