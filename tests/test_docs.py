import doctest
import re
import shlex

from athletics._cli import main
from tools.setup import ROOT

LINKS = ROOT / "docs/links.md"


def test_the_python_example_runs_as_shown():
    failed, tried = doctest.testfile(str(LINKS), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_command_line_example_prints_what_is_shown(capsys):
    example = re.search(r"\$ python -m athletics (.+?)\n(.+?)```", LINKS.read_text("utf-8"), re.S)
    main(shlex.split(example[1]))
    assert capsys.readouterr().out == example[2]


def test_every_file_that_the_docs_link_to_exists():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
