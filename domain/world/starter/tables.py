"""Encounters for any low-fantasy countryside. They have no statistics, so they suit any game."""

from domain.tables.library import STARTER, FiledTable
from domain.tables.table import Row, Table
from domain.threats import Threat


def id_of(name: str) -> str:
    return f"{STARTER}-{name.lower().replace(' ', '-')}"


def _table(name: str, *rows: Row) -> FiledTable:
    return FiledTable(id_of(name), STARTER, Table(name=name, rows=rows))


def _meeting(text: str, notes: str, weight: int = 1) -> Row:
    return Row(text=text, notes=notes, weight=weight)


def _sign(text: str, notes: str = "") -> Row:
    """It is told, and stops nobody."""
    return Row(text=text, notes=notes, effect="tell_everyone")


def _words(*texts: str) -> tuple[Row, ...]:
    return tuple(Row(text=text) for text in texts)


TABLES = (
    _table(
        "On the road",
        _meeting("A carter, sitting beside a broken wheel.", "Carries [Loads], and is [Moods].", 2),
        _meeting("[1d4+1] riders bar the way, and ask for a toll.", "They have no right to it."),
        _meeting("[2d6] pilgrims, singing badly.", "One of them is [Moods], and no pilgrim."),
        _meeting("A patrol of [1d6+2] wants names and business.", "They are looking for stolen [Loads]."),
        _sign("A milestone, with its number freshly chiselled off."),
        Row(text="[Road talk]", effect="rumour", weight=2),
    ),
    _table(
        "Open country",
        _meeting("Herders, driving [3d10] head of cattle in a hurry.", "Something took three last night.", 2),
        _meeting("[2d4] wild dogs, keeping pace at a distance.", "They come in only for a straggler."),
        _meeting("A lone rider on the skyline, who turns towards you.", "A scout, and [Moods]."),
        _sign("A ring of burnt grass, forty paces across."),
        _sign("A cold camp, left in haste.", "Under the ashes: [Loads]."),
    ),
    _table(
        "Woods",
        _meeting("[1d4+2] wolves, between you and their kill.", "They only want it left alone.", 2),
        _meeting("A boar bursts from the thicket.", "[1d4+1] poachers are a minute behind it."),
        _meeting("Charcoal burners at their mound.", "They know every path here, and are [Moods]."),
        _meeting("A whistle ahead, and another behind.", "[2d4] outlaws, who are [Moods]."),
        _sign("Every tree for a mile has the same mark cut into it."),
    ),
    _table(
        "High ground",
        _meeting("Stones begin to slide, somewhere above.", "[Goats|A thaw|Someone] started it.", 2),
        _meeting("A bear, on the only ledge.", "There are cubs behind it."),
        _meeting("[1d3+1] prospectors, who stop talking.", "They have found something, and are [Moods]."),
        _sign("A cairn with fresh bread left on it."),
        _sign("Something with wings circles twice, very high, and goes."),
    ),
    _table(
        "Wetlands",
        _meeting("The ground gives under whoever is in front.", "Waist deep, and sinking slowly.", 2),
        _meeting("An eel catcher in a punt offers passage.", "Wants [Loads] for it, and is [Moods]."),
        _meeting("A log that was not there a moment ago.", "It is [1d4+2] paces long, and hungry."),
        _sign("Pale lights move over the water, against the wind."),
    ),
    _table(
        "In the night",
        _meeting("Something is in the packs.", "[A badger|A half-starved child|A thief who is [Moods]].", 2),
        _meeting("A voice asks to share the fire.", "A traveller with [Loads], who is [Moods]."),
        _meeting("[1d4+1] pairs of eyes, just beyond the light.", "They fear fire, while it lasts."),
        _sign("Far off, a horn sounds three times."),
    ),
    _table(
        "Troubles",
        Row(text="The bridge is down.", telegraph=Threat(text="A broken bridge", die=6, target="way")),
        Row(
            text="The flour is moving.",
            telegraph=Threat(text="A plague of weevils", die=6, target="supplies"),
        ),
        Row(
            text="A farm dog has brought its friends.",
            telegraph=Threat(text="A pack of dogs", die=4, target="armour", aimed_at="last"),
        ),
        Row(
            text="Every door in the village is shut.",
            telegraph=Threat(text="A cold welcome", die=4, target="confidence"),
        ),
        Row(text="[Road talk]", effect="rumour", weight=2),
    ),
    _table(
        "Road talk",
        *_words(
            "The next ferry has a new owner, and nobody saw the old one leave.",
            "Someone is buying up every shovel in the district.",
            "A bell has been heard under the lake.",
            "The tax collector went into the woods with six guards, and came out with seven.",
            "Salt will cost double by winter.",
            "There is a field nearby where no snow settles.",
        ),
    ),
    _table(
        "Moods", *_words("friendly", "wary", "frightened", "greedy", "short of time", "eager for a fight")
    ),
    _table("Loads", *_words("salt", "lamp oil", "wool", "iron nails", "smoked fish", "sealed letters")),
)
