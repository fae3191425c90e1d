"""Every sample in README.md and under docs/ runs, and prints what the page shows.

Each page gets an empty folder and one module, and its fenced blocks are taken in order:

- a block that names a file, as in ```toml title="data/raid.toml", is written there and not run;
- any other ```python block is executed in the page's module, so what it defines can be pickled;
- in a ```sh block, each line that begins with `hexwar ` is run by the shell, and must exit 0
  unless it ends in a comment such as `# exits with 2`;
- a ```text block is the output of the block before it, and a comment beside a `print` its output.
  As in a doctest, `...` stands for any text, and white space does not count;
- all else is left alone. Commands that cannot run here go in a ```console block, after a `$`.
"""

import pytest

from tests.docs.pages import ROOT, executed

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def run(page, folder):
    with executed(page, folder) as module:
        return module


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_runs(page, tmp_path):
    run(page, tmp_path)


def test_blocks_share_a_folder_and_a_module_in_page_order(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        '```python title="kept/note.py"\nnever run\n```\n'
        "```python\nimport pathlib, pickle\nclass Mine: ...\n```\n"
        "```sh\nexit 1\nhexwar --version > version.txt\n```\n"
        "```python\nversion = pathlib.Path('version.txt').read_text()\n"
        "copy = pickle.loads(pickle.dumps(Mine()))\n```\n"
    )
    module = run(page, tmp_path)
    assert module.version.startswith("hexwar ")
    assert isinstance(module.copy, module.Mine)
    assert (tmp_path / "kept/note.py").read_text() == "never run\n"


@pytest.mark.parametrize("block", ["python\nassert False, 'nonsense'", "sh\nhexwar nonsense"])
def test_a_broken_sample_fails(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError, match="nonsense"):
        run(page, tmp_path)


@pytest.mark.parametrize(
    "sample",
    [
        "```python\nprint(2 + 2)  # {}\n```\n",
        "```python\nprint('sum', 2 + 2)\n```\n\nIt prints:\n\n```text\n... {}\n```\n",
        "```sh\nhexwar odds salerno 4 1\n```\n```text\n...{}:1...\n```\n",
        "```sh\nhexwar verb4  # exits with 2\n```\n```text\n...'verb{}'...\n```\n",
    ],
)
def test_the_output_shown_must_be_the_samples_own(sample, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(sample.format(4))
    run(page, tmp_path)
    page.write_text(sample.format(5))
    with pytest.raises(AssertionError, match="but the sample prints"):
        run(page, tmp_path)
