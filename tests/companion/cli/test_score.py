import json


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_file_gets_its_line_and_the_worst_gives_the_status(cli, tmp_path):
    good, bad = tmp_path / "Zoë's game.txt", tmp_path / "bad.txt"
    good.write_text("Friday\nsides: blue green\nstart: blue A2 A3 A4\ngreen J5\ngreen J6\nblue A5\n", encoding="utf-16")
    bad.write_text("blue D7\ngreen D7\n")
    done = cli("score", bad, good, tmp_path / "absent.txt", "--json")
    first, second, third = lines(done)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert "line 2" in first["error"] and "no such file" in third["error"]
    assert (second["score"], second["winner"]) == ({"blue": 1, "green": 0}, None)
    assert second["locked"] == ["A2", "A3", "A4", "A5"] and second["sequences"][0]["corner"] == "A1"
    assert [(warning["code"], warning["line"]) for warning in second["warnings"]] == [("out_of_turn", 5)]
    assert "skipped as a title: Friday" in done.stderr


def test_people_are_told_the_cards(cli, tmp_path):
    (tmp_path / "game.txt").write_text("sides: blue green red\nstart: red B1 C1 D1\nred E1\n")
    done = cli("score", tmp_path / "game.txt")
    assert done.returncode == 0
    assert "Red won." in done.stdout and "from the 5 of spades to the corner" in done.stdout


def test_the_reference_records(cli, shared):
    expected = json.loads((shared / "records" / "expected.json").read_text())
    results = lines(cli("score", *(shared / "records" / name for name in expected), "--json"))
    for wanted, result in zip(expected.values(), results, strict=True):
        if "error_line" in wanted:
            assert f"line {wanted['error_line']}:" in result["error"]
        else:
            assert (result["score"], result["winner"]) == (wanted["score"], wanted["winner"])
            assert sorted(result["locked"]) == wanted["locked"]
