from mazesite.backups import archive


def test_a_backup_removes_the_draft_of_a_killed_one_and_not_of_one_that_runs(tmp_path):
    def parts_with_another_backup_between():
        yield archive.Header([], None)
        (tmp_path / ".backup-killed").write_text("half of a backup")
        archive.write(tmp_path / "second", [archive.Header([], None), archive.End({})])
        yield archive.End({})

    archive.write(tmp_path / "first", parts_with_another_backup_between())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "second"]
    assert len(list(archive.read(tmp_path / "first"))) == 2
