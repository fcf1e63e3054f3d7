"""The book runs on the same released versions at home, on Binder and in the page."""

import re
import tomllib

import pytest

from _tools import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def pins(name):
    return dict(re.findall(r"^([\w-]+)==(\S+)", read(name), re.MULTILINE))


def test_no_pin_is_a_pre_release():
    versions = pins("requirements.txt")
    assert "sympy" in versions
    assert {k: v for k, v in versions.items() if not re.fullmatch(r"[\d.]+(post\d+)?", v)} == {}


@pytest.mark.parametrize("package", pins("_tools/page/wheels.txt"))
def test_the_page_marks_with_the_version_that_a_notebook_has(package):
    assert pins("_tools/page/wheels.txt")[package] == pins("requirements.txt")[package]


def test_binder_and_ci_have_the_oldest_python_that_infolib_allows():
    python = read(".python-version").strip()
    assert read("runtime.txt").strip() == f"python-{python}"
    assert tomllib.loads(read("pyproject.toml"))["project"]["requires-python"] == f">={python}"
