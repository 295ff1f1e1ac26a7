"""A GM who amends at random, in every way that there is, and settles whatever comes of it."""

import msgspec

from domain.games import GAMES
from domain.offers.listing import Menu, OfferFilter
from domain.timeline.amending.conflicts import Conflicted
from domain.timeline.amending.requests import Amendment
from domain.timeline.standing import events_of
from tests.support.setups import ENDINGS
from tests.support.table import GM


def random_edits(rng, rules, commits, calls_before):
    """`commits` are the standing ones as `GET J/commits` has them. Each edit is of a different one."""
    edits = []
    endings = [each for each in commits if each["call"]["command"] == ENDINGS[rules]["command"]]
    among = endings if endings and rng.random() < 0.3 else commits[1:]
    for commit in rng.sample(among, min(rng.choice([1, 1, 2, 3]), len(among))):
        calls = [
            ENDINGS[rules],
            rng.choice(commits[1:])["call"],
            *rng.choices(calls_before(commit) or [ENDINGS[rules]], k=3),
        ]
        action = rng.choice(["remove", "remove", "replace", "insert_before", "insert_after"])
        edits.append({"action": action, "commit": commit["id"]})
        edits[-1] |= {} if action == "remove" else {"call": rng.choice(calls)}
    untouched = [each for each in commits[1:] if each["id"] not in {edit["commit"] for edit in edits}]
    if (rolling := [each for each in untouched if each["draws"].get("rolls")]) and rng.random() < 0.6:
        commit = rng.choice(rolling)
        edits[rng.randrange(len(edits)) :] = [
            {"action": "replace", "commit": commit["id"], "call": _with_other_faces(rng, rules, commit)}
        ]
    return edits


def _with_other_faces(rng, rules, commit):
    command, body = commit["call"]["command"], dict(commit["call"]["body"])
    fields = GAMES[rules].rule(command).command.__struct_fields__
    for purpose, roll in commit["draws"]["rolls"].items():
        faces = [rng.randint(1, die["sides"]) for die in roll["dice"]]
        kind, _, whose = purpose.partition(" of ")
        if purpose in ("roll", "reroll", "road table") and "faces" in fields:
            body["faces"] = faces
        elif kind in fields:
            body[kind] = body.get(kind, {}) | {whose: faces}
        elif kind == "check" and "activities" in body:
            body["activities"] = [
                each | {"faces": faces} if each["character"] == whose else each for each in body["activities"]
            ]
        elif kind == "supply check" and command == "rest":
            body["meals"] = [{"character": whose, "faces": faces}]
        elif command == "force-march" and kind == "Forced march #1":
            body["faces"] = body.get("faces", {}) | {whose: faces}
        elif command == "take-activity" and kind == f"{body['activity']} #1":
            body["faces"] = faces
        elif purpose in ("way", "deadline") and "accept_miss" in fields and rng.random() < 0.5:
            body["against"] = faces[0]
    return {"command": command, "body": body}


def resolutions_for(rng, conflict, *, rolling=True):
    settled = {"commit": conflict["commit"]}
    if conflict["kind"] == "illegal":
        return [{"commit": each, "drop": True} for each in (conflict["commit"], *conflict["blocks"])]
    if conflict["kind"] == "choice_needed":
        return [settled | {"choices": [rng.choice(conflict["offers"])["body"]]}]
    if conflict["kind"] in ("number_changed", "rules_changed"):
        return [settled | {"accept": True}]
    if rolling and rng.random() < 0.5:
        return [settled | {"roll_fresh": True}]
    return [settled | {"faces": {conflict["purpose"]: [rng.randint(1, each) for each in conflict["sides"]]}}]


class Amender:
    """At a journal. `conflicts` are all that were met on the way, and `rehearsed` is the last dry run."""

    def __init__(self, journal):
        self.journal = journal
        self.conflicts = []
        commits = [_as_json(commit.details()) for commit in journal.standing()]
        self.body = {"edits": random_edits(journal.choices, journal.game.name, commits, self._calls_before)}

    def apply(self):
        for _ in range(60):
            amendment = msgspec.json.decode(msgspec.json.encode(self.body), type=Amendment)
            self.rehearsed = self.journal.rehearse(amendment)
            try:
                return self.journal.revise(amendment)
            except Conflicted as conflicted:
                self._settle(conflicted.conflicts)
        raise AssertionError(f"It cannot be settled: {self.conflicts[-1]}")

    def _settle(self, conflicts):
        self.conflicts += conflicts
        for conflict in map(_as_json, conflicts):
            self.body.setdefault("resolutions", []).extend(resolutions_for(self.journal.choices, conflict))

    def _calls_before(self, commit):
        journal, path = self.journal, self.journal.standing()
        earlier = path[: [each.details().id for each in path].index(commit["id"])]
        state = journal.game.reducer.evolve(journal.game.reducer.blank, events_of(earlier))
        legal = Menu(journal.game, "", state, GM, journal.context).offers(
            OfferFilter(legal=True), may_report=True
        )
        return list({each.command: {"command": each.command, "body": each.body} for each in legal}.values())


def amend_at_random(journal):
    return Amender(journal).apply()


def _as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))
