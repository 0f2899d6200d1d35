from pathlib import Path

from linkcable.client.profile.files import replace_file


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    path, replace = tmp_path / "settings.json", Path.replace
    path.write_bytes(b"old")

    def as_on_windows(part, target):
        if reader.closed:
            return replace(part, target)
        reader.close()
        raise PermissionError

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with path.open("rb") as reader:
        replace_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]
