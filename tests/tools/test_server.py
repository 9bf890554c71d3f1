import urllib.error
import urllib.request

import pytest

from tools.server import Server


def test_it_serves_its_folder_under_a_sub_path_and_nothing_beside_it(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("page")
    (tmp_path / "notes.txt").write_text("private")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with Server(tmp_path / "site", base="/repo/") as server:
        assert fetch(server.url).read() == b"page"
        with pytest.raises(urllib.error.HTTPError, match="404"):
            fetch(f"{server.url}../notes.txt")
