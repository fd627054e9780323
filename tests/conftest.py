import os
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the notebook and browser tests")
    parser.addoption("--long-runs", action="store_true", help="keep those in student notebooks")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session")
def need():
    """`need(tool, how)` gives the tool. If it is missing, a test skips, but under CI it fails."""

    def need(tool, how):
        if not tool:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(how)
        return tool

    return need


@pytest.fixture(scope="session")
def reference():
    """`reference(name)` gives the folder of a public test set, or skips the test."""

    def reference(name):
        root = os.environ.get("GAMELAB_REFERENCE")
        if not root or not (Path(root) / name).is_dir():
            pytest.skip(f"Set GAMELAB_REFERENCE to the folder that holds {name}/.")
        return Path(root) / name

    return reference
