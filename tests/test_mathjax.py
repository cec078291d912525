import re
import subprocess
import sys

import pytest

SHOW = """
import pandas as pd
from IPython import InteractiveShell

formatter = InteractiveShell.instance().display_formatter
{before}
import kit

print(formatter.format({table})[0]["text/html"])
"""


def shown(table, before=""):
    return subprocess.check_output([sys.executable, "-c", SHOW.format(table=table, before=before)], encoding="utf-8")


@pytest.mark.parametrize("table", ["pd.DataFrame(['$5 and $10'])", "kit.noted.noted(pd.DataFrame(['$5 and $10']), [])"])
def test_prices_in_a_table_are_not_typeset(table):
    assert re.search(r'(?s)<table [^>]*class="[^"]*\bmathjax_ignore.*\$5 and \$10', shown(table))


def test_a_notebooks_own_way_to_show_tables_stays():
    own = "formatter.formatters['text/html'].for_type(pd.DataFrame, lambda table: 'mine')"
    assert shown("pd.DataFrame()", own).strip() == "mine"
