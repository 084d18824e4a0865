import pytest

from app.arcade.matches.seating import check_options


@pytest.mark.parametrize(
    ("players", "names"), [("1", "Computer"), ("1", "computer,Bob"), ("2", "Ann,ann"), ("2", "You")]
)
def test_names_that_would_confuse_the_screen_are_refused(players, names):
    with pytest.raises(ValueError, match="name"):
        check_options({"players": players, "names": names})


def test_a_person_may_be_called_computer_where_there_is_none():
    assert check_options({"players": "2", "names": "Computer"}) is None
