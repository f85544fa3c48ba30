import pytest

from tests.view.player import Player


@pytest.fixture
def open_window():
    players = []

    def opened(*arguments, **options):
        players.append(Player(*arguments, **options))
        return players[-1]

    yield opened
    for player in players:
        player.window.close()


@pytest.fixture
def player(open_window):
    return open_window()
