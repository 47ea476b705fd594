from wordseek.cli import serve_command


def test_without_the_extra_one_line_names_it(run, monkeypatch):
    monkeypatch.setattr(serve_command, "find_spec", lambda name: None)
    ended = run("serve")
    assert (ended.exit_code, ended.stderr.count("\n")) == (2, 1) and '".[web]"' in ended.stderr
