"""The manual's examples do what it says."""

import pytest
from harness import write
from pages import PAGES, blocks_of, run_page

WITH_EXAMPLES = [
    page for page in PAGES if any(block.language in ("udf", "console") for block in blocks_of(page))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    run_page(page, tmp_path)


@pytest.mark.parametrize(
    "example",
    [
        "```udf\nudf one() -> int = won;\n```",
        "```udf statements\nassert 1 = 2;\n```",
        "```console\n$ udfc run 'SELECT 1 AS n' --to csv\nn\n2\n```",
        "```console\n$ udfc check missing.udf\n...\n```",
    ],
)
def test_a_wrong_example_is_noticed(example, tmp_path):
    with pytest.raises(AssertionError):
        run_page(write(tmp_path / "page.md", example), tmp_path / "reader")
