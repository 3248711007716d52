"""The chat commands that change the picture."""

from itertools import count

from PIL import ImageStat

from client.app.frontend import open_frontend
from client.sandbox import ACCOUNT, PASSWORD
from client.scripting import Bot
from client.session import Session
from importer.scene.lighting.daylight import game_time_at
from tests.support.sandbox import MemorySandbox

SKY, COUNTER = (300, 90, 500, 130), (4, 36, 68, 52)


def test_day_lights_the_night_framerate_shows_a_counter_and_clear_empties_the_chat(sample, monkeypatch):
    session = Session(sample, MemorySandbox(sample).port(), ACCOUNT, PASSWORD)
    monkeypatch.setattr(session, "server_time", lambda: game_time_at(session.world.landscape.region.time, 0.0))
    with open_frontend(sample, session, (800, 600), windowed=False) as frontend:
        bot = Bot(session)
        bot.enter("Wanderer")
        night = frontend.screenshot().convert("L")
        for line in "/day", "/framerate", "/clear":
            bot.say(line)
        bot.wait(1)
        day = frontend.screenshot().convert("L")
        assert frontend.ui.panel("chat").transcript.text == ""
    assert ImageStat.Stat(day.crop(SKY)).mean[0] > 2 * ImageStat.Stat(night.crop(SKY)).mean[0]
    assert day.crop(COUNTER).getextrema()[1] > 200 > night.crop(COUNTER).getextrema()[1]
    assert ImageStat.Stat(day.crop(COUNTER)).median == [0]


def test_the_windmill_and_the_clouds_still_move_in_constant_day(sample, monkeypatch):
    session, clock = Session(sample, MemorySandbox(sample).port(), ACCOUNT, PASSWORD), count(0.0, 0.25)
    monkeypatch.setattr(session, "server_time", lambda: next(clock))
    with open_frontend(sample, session, (800, 600), windowed=False) as frontend:
        bot = Bot(session)
        bot.enter("Wanderer")
        bot.say("/day")
        bot.wait(1)
        assert frontend.screenshot().crop(SKY) != frontend.screenshot().crop(SKY)
