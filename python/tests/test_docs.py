import doctest

import pytest
import unriddle
from support import ROOT


def test_the_examples_of_the_manual_hold(monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = (ROOT / "docs/python.md").read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > failed == 0


@pytest.mark.parametrize("module", [unriddle, unriddle._cover, unriddle.search])
def test_the_examples_of_the_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0
