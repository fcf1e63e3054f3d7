"""What the publishing workflow needs from GitHub, which no local run would miss."""

import re

import yaml

from _tools import ROOT

JOBS = yaml.safe_load((ROOT / ".github/workflows/book.yml").read_text(encoding="utf-8"))["jobs"]
STEPS = {
    step["uses"].partition("@")[0]: step
    for job in JOBS.values()
    for step in job["steps"]
    if "uses" in step
}
FIRST_ON_NODE_24 = {
    "actions/cache": 5,
    "actions/checkout": 5,
    "actions/deploy-pages": 5,
    "actions/setup-node": 5,
    "actions/setup-python": 6,
    "actions/upload-pages-artifact": 5,
}


def test_no_action_needs_node_20():
    for action, step in STEPS.items():
        assert int(step["uses"].partition("@v")[2]) >= FIRST_ON_NODE_24[action], action


def test_the_checkout_has_the_first_release():
    assert STEPS["actions/checkout"]["with"]["fetch-depth"] == 0


def test_the_cached_model_is_dropped_when_its_checksums_change():
    (source,) = re.findall(r"hashFiles\('(.+)'\)", STEPS["actions/cache"]["with"]["key"])
    assert re.search(r'"model.safetensors": "[0-9a-f]{64}"', (ROOT / source).read_text("utf-8"))
