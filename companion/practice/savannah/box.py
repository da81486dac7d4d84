"""A practice box of Savannah Café: board, pawns and cards, different for each seed."""

from random import Random

from companion.games.savannah.game import SavannahCafe
from companion.games.savannah.rules.box import SavannahBox
from companion.games.savannah.rules.pieces import Animal, Card
from companion.practice.box import DOTS, Box, Piece
from companion.practice.canvas import Canvas, blend, oval, rounded
from companion.practice.geometry import Pose
from companion.practice.mishaps import CALM, Mishap, Mishaps
from companion.practice.savannah import board
from companion.practice.savannah.animals import wooden_animals
from companion.practice.savannah.board import ANIMALS

PAINTS = {"red": "#d23b30", "blue": "#2f6fc4", "green": "#2f9a4f", "yellow": "#f2c230"}
CARD_COLOURS = {Animal.GAZELLE: "#a9d08a", Animal.LION: "#f5c869", Animal.HIPPO: "#9cc8e6"}
FIGURES = {
    Animal.GAZELLE: ((0, 0.85), (0.12, 0.85), (0.3, 0.4), (0.7, 0.35), (0.85, 0.72), (1, 0.72)),
    Animal.LION: ((0, 0.9), (0.15, 0.9), (0.5, 0.5), (0.62, 0.9), (0.85, 0.95), (1, 0.78)),
    Animal.HIPPO: ((0, 0.85), (0.2, 1), (0.5, 1), (0.75, 0.8), (0.9, 0.8), (1, 0.78)),
}
"""The profiles of upright pawns, in shares of their height and their greatest radius."""


def savannah_box(seed: int = 0, mishaps: Mishaps = CALM, dots: float = DOTS) -> Box:
    rng, rules = Random(f"savannah {seed}"), SavannahBox()
    palette = rng.choice(board.PALETTES)
    line = board.trail(rng)
    spaces = board.spaces_along(line, rules.cafe)
    upright = bool(mishaps & {Mishap.UPRIGHT_PAWNS, Mishap.FALLEN_PAWN})
    pieces = _pawns(rng, upright, 2 * dots) | _cards(rules, rng, 2 * dots)
    if Mishap.WOODEN_ANIMALS in mishaps:
        pieces |= wooden_animals(PAINTS, Random(f"wooden {seed}"), 2 * dots)
    art = board.painted(line, spaces, board.NIGHT if Mishap.DARK_ON_DARK in mishaps else palette, rng, dots)
    places = {str(number): middle for number, middle in enumerate(spaces, 1)}
    return Box(SavannahCafe.key, art.pixels, board.SIZE, places, board.SPACE, pieces, margin=(140, 60))


def _pawns(rng: Random, upright: bool, dots: float) -> dict[str, Piece]:
    width, thickness, height = rng.uniform(23, 27), rng.uniform(3, 7), rng.uniform(30, 40)
    tint, ringed = rng.choice(("white", "#30231a", "#e8c89a")), rng.random() < 0.5
    pawns = {}
    for colour, pure in PAINTS.items():
        paint = blend(pure, tint, 0.1)
        for animal in Animal:
            profile = tuple((up * height, out * 0.42 * width) for up, out in FIGURES[animal]) if upright else ()
            top = 2 * profile[-1][1] if upright else width
            face = Canvas(top, top, paint, dots)
            if ringed:
                face.shape(oval((0, 0), 0.64 * top), blend(paint, "#fff8e6", 0.6))
            face.emoji(ANIMALS[animal], (0, 0), (0.72 if ringed else 0.82) * top)
            art = face.cut(oval((0, 0), top - 0.4))
            pawns[f"{colour}-{animal}"] = Piece(art, (top, top), height if upright else thickness, paint, profile)
    return pawns


def _cards(rules: SavannahBox, rng: Random, dots: float) -> dict[str, Piece]:
    size, back = rng.choice(((56.0, 87.0), (59.0, 91.0), (63.0, 88.0))), rng.choice(("#27585c", "#6e2f35", "#3b3f6b"))
    outline = rounded(Pose(), size[0] - 0.4, size[1] - 0.4, 4)

    def piece(face: Canvas, copies: int = 0, back: str | None = None) -> Piece:
        return Piece(face.cut(outline), size, 0.3, "#ffffff", copies=copies, card=True, back=back)

    cards = rules.cards.items()
    fronts = {name: piece(_front(card, size, dots), rules.deck[name], f"back-{card.animal}") for name, card in cards}
    return fronts | {f"back-{animal}": piece(_back(animal, back, size, dots)) for animal in Animal}


def _front(card: Card, size: tuple[float, float], dots: float) -> Canvas:
    face, colour, (width, height) = Canvas(*size, "#fbf8f0", dots), CARD_COLOURS[card.animal], size
    face.shape(rounded(Pose(), width - 6, height - 6, 2.5), blend(colour, "white", 0.45))
    face.shape(rounded(Pose(0, height / 2 - 17), width - 6, 28, 2.5), colour)
    face.shape(oval((0, 4), 44), blend(colour, "white", 0.8))
    face.emoji(ANIMALS[card.animal], (0, 4), 44)
    face.text(f"< {card.label}" if card.roars else card.label, (0, 15 - height / 2), 18, "#3a2a1c")
    if card.roars or card.grazes:
        face.emoji("1F4A5" if card.roars else "1F33F", (0, height / 2 - 12), 17)
        return face
    for step in range(card.most):
        face.shape(oval(((step - (card.most - 1) / 2) * 5, height / 2 - 10), 3.4), "#3a2a1c")
    return face


def _back(animal: Animal, colour: str, size: tuple[float, float], dots: float) -> Canvas:
    face = Canvas(*size, "#fbf8f0", dots)
    face.shape(rounded(Pose(), size[0] - 6, size[1] - 6, 2.5), colour)
    for row in range(-4, 5):
        for column in range(-2, 3):
            face.shape(Pose(column * 9.5, row * 8.8, 45).corners(3, 3), blend(colour, "#f0d9a0", 0.4))
    face.shape(oval((0, 0), 37), "#f0d9a0", blend(colour, "black", 0.3))
    face.emoji(ANIMALS[animal], (0, 0), 30)
    return face
