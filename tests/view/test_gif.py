"""A screen, saved as an animation."""

from PIL import Image

from mazebot.view import gif
from mazebot.view.screen import App, Screen
from mazebot.view.ui import theme


class Clock(Screen):
    """A bar that grows by ten pixels a second."""

    time = 0.0

    def advance(self, seconds):
        self.time += seconds

    def draw(self, canvas, area, seconds):
        canvas.box(area, theme.BACKGROUND)
        canvas.surface.fill(theme.PATH, (0, 0, round(10 * self.time), 10))


def test_a_long_animation_is_thinned_out_and_ends_on_its_last_state(tmp_path, monkeypatch):
    monkeypatch.setattr(gif, "_MOST_FRAMES", 6)
    clock = Clock(App(in_real_time=False))
    gif.save_gif(clock, lambda: clock.time > 10, tmp_path / "clock.gif", speed=4)
    with Image.open(tmp_path / "clock.gif") as animation:
        assert 3 < animation.n_frames <= 8
        animation.seek(animation.n_frames - 1)
        assert animation.convert("RGB").getpixel((99, 5)) == theme.PATH
