"""The overshoot story drawn in Manim, as the peer for recording speed: 31 s of video, 60% of it moving.

scripts/bench-recording runs it.
"""

from manim import (
    BLUE,
    DOWN,
    GREY_D,
    LEFT,
    RED,
    RIGHT,
    UP,
    YELLOW,
    Circle,
    Create,
    FadeIn,
    FadeOut,
    Line,
    Rectangle,
    RoundedRectangle,
    Scene,
    Text,
    Transform,
    VGroup,
)


def label(text: str, size: int = 24) -> Text:
    return Text(text, font_size=size)


def usage_bar(gigabytes: float) -> Rectangle:
    bar = Rectangle(
        width=max(gigabytes, 0.01),
        height=0.4,
        fill_color=BLUE,
        fill_opacity=1,
        stroke_width=0,
    )
    return bar.move_to(RIGHT * 1.5 + UP * 2, aligned_edge=LEFT)


class Overshoot(Scene):
    caption: Text

    def say(self, text: str) -> None:
        caption = label(text, 28).to_edge(DOWN)
        self.play(FadeOut(self.caption), FadeIn(caption), run_time=0.5)
        self.caption = caption
        self.wait(2.5)

    def heartbeat(self, node: VGroup) -> None:
        ring = Circle(radius=0.1, color=YELLOW).next_to(node, LEFT)
        self.play(ring.animate.scale(3).set_stroke(opacity=0), run_time=0.5)
        self.remove(ring)

    def construct(self) -> None:
        self.caption = label(".").to_edge(DOWN)
        nodes = (
            VGroup(
                *(
                    VGroup(
                        *(
                            RoundedRectangle(0.1, width=1.1, height=0.9, color=GREY_D)
                            for _ in range(4)
                        )
                    ).arrange(RIGHT)
                    for _ in range(3)
                )
            )
            .arrange(DOWN, buff=0.6)
            .shift(LEFT * 3.5 + UP * 0.5)
        )
        names = VGroup(
            *(
                label(f"node {n + 1}", 18).next_to(node, UP, 0.1)
                for n, node in enumerate(nodes)
            )
        )
        self.play(
            FadeIn(label("A 10% queue of 12 GB", 36).to_edge(UP)),
            Create(nodes),
            FadeIn(names),
            run_time=1.5,
        )
        self.say("The queue is guaranteed 10% of the cluster.")
        terms = [
            "12288 x 10% = 1228.8 MB",
            "rounded up to 1024 MB steps",
            "user limit = 2048 MB",
        ]
        for row, term in enumerate(terms):
            self.play(
                FadeIn(label(term).move_to(RIGHT * 3.5 + UP * (0.8 - 0.6 * row))),
                run_time=1,
            )
        bar = usage_bar(0)
        self.play(
            Create(Line(UP * 1.6, UP * 2.4, color=RED).shift(RIGHT * 3.5)),
            FadeIn(bar),
            run_time=1,
        )
        self.say("One user may hold 2048 MB.")
        for slot, name in enumerate(["driver", "executor 1", "executor 2"]):
            box = VGroup(
                RoundedRectangle(
                    0.1, width=2.4, height=0.9, fill_color=BLUE, fill_opacity=0.9
                ),
                label(name),
            )
            self.play(FadeIn(box.move_to(DOWN * 2.3)), run_time=0.5)
            for node in nodes:
                self.heartbeat(node)
            if slot < 2:
                place = nodes[0][2 * slot : 2 * slot + 2].get_center()
                self.play(
                    box.animate.move_to(place),
                    Transform(bar, usage_bar(2 * slot + 2)),
                    run_time=1.5,
                )
                self.say(f"Used {2048 * slot} MB is not above the limit: granted.")
            else:
                self.play(
                    box.animate.set_opacity(0.4),
                    FadeIn(label("4096 > 2048", 36).shift(RIGHT * 3.5 + DOWN * 1.4)),
                )
                self.say("Used 4096 MB is above the limit: refused.")
