"""From a draft to an edition, and back: learning, corrections, and opening a taught box again."""

from dataclasses import replace

from companion.errors import BadInputError
from companion.memory import heavy_work
from companion.storage.setup import LONGEST_NAME
from companion.teaching.desk import Desk
from companion.teaching.draft import CORRECTION, Draft, Photo, Shot
from companion.teaching.photos import LONGEST_SIDE
from companion.teaching.pieces import BareMarksError
from companion.teaching.weaknesses import hard_to_see
from companion.words import Phrase, Value
from vision.edition import Edition
from vision.errors import UnlearntError, UnreadableError
from vision.image.photo_files import upright_size
from vision.image.pictures import Picture, decode
from vision.sight import Point
from vision.teaching.taps import EMPTY_PHOTO
from vision.teaching.teach import teach

MOST_CORRECTIONS = 20
"""Each is one more photo to keep and to learn from. A box that needs more needs better photos."""


def learnt(desk: Desk, draft: Draft) -> Edition:
    with desk.lock:
        taps = draft.taps
        photos = {name: desk.bytes_of(draft.photos[name]) for name in (EMPTY_PHOTO, *taps.pieces)}
        if not (desk.learnt and desk.learnt.taps == taps and desk.learnt.photos == photos):
            try:
                desk.learnt = heavy_work(lambda: teach(taps, photos))
            except UnreadableError as error:
                raise _explained(draft, error) from error
        return replace(desk.learnt, name=draft.name, box=draft.box)


def _explained(draft: Draft, error: UnreadableError) -> BadInputError:
    """The reader names a photo's file and a piece's key, which the players never see."""
    photo, _, cause = str(error).partition(": ")
    if pieces := [piece for piece in draft.piece_names if piece in cause.split()]:
        if isinstance(error, UnlearntError):
            return BadInputError(hard_to_see(pieces[0], draft.teaching_plan))
        return BareMarksError(draft, pieces)
    return BadInputError(_without_board(draft, photo))


def _without_board(draft: Draft, photo: str) -> Phrase:
    if photo == EMPTY_PHOTO:
        return Phrase(
            "No printed board shows between the corners. Check the photo of the empty board, and its corners."
        )
    titles: dict[str, Value] = {f"{spread.key}.jpg": spread.title for spread in draft.teaching_plan.spreads()}
    if photo in titles:
        return Phrase("The board is not in the photo “{step}”. Take that photo again.", {"step": titles[photo]})
    return Phrase("The board is not in one of the photos. Forget the corrections, or teach the pieces again.")


def with_correction(desk: Desk, draft: Draft, picture: Picture, piece: str, at: Point) -> Draft:
    """One more example of a piece. It is kept only if the box can be learnt with it."""
    if len(draft.corrections) >= MOST_CORRECTIONS:
        most = {"most": MOST_CORRECTIONS}
        raise BadInputError(Phrase("A box keeps {most} corrections. Forget them, and take better photos.", most))
    if not any(piece in spread.lay for spread in draft.teaching_plan.spreads() if spread.on_places):
        raise BadInputError(Phrase("Mark at least one of the pieces that are listed."))
    key = next(key for number in range(1, MOST_CORRECTIONS + 1) if (key := f"{CORRECTION}{number}") not in draft.shots)
    draft = draft.changed(shots={**draft.shots, key: Shot(photo=desk.store(picture), taps={piece: at}, confirmed=True)})
    cards = learnt(desk, draft).kit.cards
    if cards and piece in cards.names:
        raise BadInputError(Phrase("That piece touches something. Move it clear, then tap it again."))
    return draft


def without_corrections(draft: Draft) -> Draft:
    return draft.changed(shots={key: shot for key, shot in draft.shots.items() if key not in draft.corrections})


def reopened(desk: Desk, key: str, edition: Edition) -> Draft:
    """Every step is done, and any can be done again."""
    taps = edition.taps

    def kept(name: str, points: dict[str, Point]) -> tuple[Photo, dict[str, Point]]:
        data = edition.photos.get(name, b"")
        picture = heavy_work(lambda: decode(data, name, LONGEST_SIDE))
        scale = picture.shape[1] / upright_size(data, name)[0]
        unchanged = scale == 1 and data.startswith(b"\xff\xd8")
        photo = desk.store(picture, data if unchanged else None)
        return photo, {what: (x * scale, y * scale) for what, (x, y) in points.items()}

    spaces = dict(zip(taps.place_names, taps.spaces or (), strict=False))
    empty, places = kept(EMPTY_PHOTO, {f"corner {n}": at for n, at in enumerate(taps.corners)} | spaces | taps.places)
    corners = [places.pop(f"corner {n}") for n in range(4)]
    draft = Draft(game=edition.game or "", edition=key, box=dict(edition.box), grid=taps.grid, empty=empty)
    shots = {}
    for name, tapped in taps.pieces.items():
        photo, marks = kept(name, tapped)
        lost = tuple(set(draft.piece_names) - taps.piece_names)
        shots[name.removesuffix(".jpg")] = Shot(photo=photo, taps=marks, absent=lost, confirmed=True)
    marked = {"corners": corners, "corners_confirmed": True, "places": places, "places_confirmed": True}
    return draft.changed(name=edition.name[:LONGEST_NAME], shots=shots, **marked)
