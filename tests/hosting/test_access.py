"""Who may call what. The table is written here, apart from the code, and must cover the whole document."""

import json
import re
from functools import partial

import pytest

from api.routes.pages import DOCUMENT
from tests.support.listeners import Listener, add_webhook
from tests.support.scenes import assert_problem, set_scene
from tests.tours.basics import ISLE
from tests.tours.worlds_art import sketch, upload_image

WHO_MAY = {
    "anyone": "checkLive checkReady pair",
    "admin": "createCampaign listCampaigns importCampaign eraseCampaign getMetrics setQuota",
    "admin gm": "createToken createInvitation exportCampaign getQuota",
    "admin gm player spectator": "getMe getOdds listProcedures getPresetFile",
    "gm player spectator": """
        getCampaign listCharacters getCharacter listJourneys getJourney getOffers getCommandOdds getOutlook
        getForecast streamEvents createStreamTicket pollEvents listEvents getJourneyMap getJourneyMapPicture
        getRoute getDifferences getValueHistory getDice getRecap downloadEvents previewCommand signOut
        getJourneyMapOverview getWorldRecap getProcedure getProcedureFile
        listWorlds getWorld listWorldCharacters listRumours getCalendar getWorldMap getWorldMapPicture
        getWorldMapOverview getWorldHex searchWorld getWorldOffers listWorldEvents
    """,
    "gm player": """
        settleDecision note sitOut rejoin findWay feedCrew studyRoad slowDeadline keepWatch driveOff
        breakCondition improviseRoll offerHelp withdrawHelp holdAction buyAction takeBreath improvise
        crossOffRations useResource setMarchingOrder defend takeHit buyOff march camp rest abandonRest
        passItem rollDice getReceipt pinNoteInWorld unpinNoteInWorld takeOffer takeWorldOffer
        travel travelTo setPace forceMarch takeActivity takeRole endPart endDay
    """,
    "gm": """
        updateCampaign listTokens getToken updateToken revokeToken listInvitations
        cancelInvitation createCharacter updateCharacter uploadMap listMaps getMap downloadMap getMapPicture
        setOut forecastPlan adjust join leave endJourney endLeg placeTelegraph rollOnRoadTable
        pickFromRoadTable pauseForScene resumeAfterScene changeTelegraph withdrawTelegraph prepareTelegraph
        addStage changeStage removeStage writeSecret discardSecret revealSecret beginEncounter endEncounter
        getLost placeBoat giveBearings moveCompany setDestination paintHexes paintRoad paintPoint
        spreadRumour setProject listCommits undo dryRunUndo redo amend dryRunAmend dryRunMap patchCharacter
        revealHexes dryRunRedo changeLegOptions changeHexOptions
        previewMap changeMap getMapHexes getMapOverview
        createWorld previewCalendar passTime tellRumour paintHexesInWorld paintRoadInWorld paintPointInWorld
        revealHexesInWorld spreadRumourInWorld replaceMapInWorld writeRumourInWorld discardRumourInWorld
        tellRumourInWorld setCalendarInWorld passTimeInWorld changeCharacterInWorld undoInWorld redoInWorld
        dryRunUndoInWorld dryRunRedoInWorld setTerrainCostInWorld setDateInWorld
        uploadImage listImages getImage getImagePicture layArtInWorld removeArtInWorld
        createPlan listPlans getPlan updatePlan deletePlan copyPlan downloadPlan forecastPlanById
        uploadTables dryRunTables listTables downloadTables getTable updateTable deleteTable tryTable
        getTravelSettings getWeather setCheckInWorld removeCheckInWorld setClimatesInWorld setWeatherInWorld
        useStarterInWorld rollOnTable vetoResult rerollResult setWeather
        changeJourney changeWorld readPlanProcedure readPlanProcedureById
        createWebhook listWebhooks getWebhook testWebhook resumeWebhook deleteWebhook
    """,
}
ALLOWED = {name: set(roles.split()) for roles, names in WHO_MAY.items() for name in names.split()}
ROLES = ("admin", "gm", "player", "spectator")
NEVER_EXISTED = "0123456789abcdef0123"

OPERATIONS = {
    each["operationId"]: each | {"method": method.upper(), "path": path}
    for path, methods in json.loads(DOCUMENT.read_bytes())["paths"].items()
    for method, each in methods.items()
    if "{command}" not in path  # It stands for the commands' own routes.
}


class Table:
    """A campaign with one of everything that a path can name, and a token of each kind."""

    def __init__(self, service, listener):
        self.service = service
        gm = service.admin.create_campaign("A campaign")
        scene, revoked = set_scene(gm), gm.admit("Gone", role="gm")
        self.ids = {
            "campaign_id": gm.id,
            "label": "0101",
            "plan_id": gm.post("plans", {"rules": "legs", "name": "A plan"})["id"],
            "table_id": gm.post("tables", {"name": "A table", "rows": [{}]})["items"][0]["id"],
            "journey_id": scene.gm.id,
            "character_id": scene.wren,
            "map_id": gm.post("maps", ISLE, format="json")["id"],
            "image_id": upload_image(gm, sketch())["id"],
            "token_id": scene.player.get("/v1/me")["id"],
            "invitation_id": gm.post("invitations", {"name": "Ana"})["id"],
        }
        self.ids["world_id"] = gm.make_world("A world", map=self.ids["map_id"]).id
        self.ids["offer_id"] = scene.player.get("offers")["offers"][0]["id"]
        self.ids["webhook_id"] = add_webhook(gm, listener).id
        gm.request("DELETE", f"tokens/{revoked.get('/v1/me')['id']}").raise_for_status()
        self.tokens = {
            "admin": service.admin.token,
            "gm": gm.token,
            "player": scene.player.token,
            "spectator": gm.admit("Onlooker", role="spectator").token,
            "revoked": revoked.token,
            "forged": gm.token[:-40] + "0" * 40,
            "nobody": None,
        }
        self.members = {role: gm.holding(self.tokens[role]).get("/v1/me")["id"] for role in ROLES[1:]}

    def call(self, operation, token, query=None, acting_as=None, **ids):
        """With the document's own example, so that nothing but access stands in the way."""
        bodies = operation.get("requestBody", {}).get("content", {})
        examples = {each["name"]: each["example"] for each in operation["parameters"] if "example" in each}
        examples.pop("label", None)
        headers = {"Authorization": token and f"Bearer {token}", "Cairnway-Acting-As": acting_as}
        with self.service.http.stream(
            operation["method"],
            operation["path"].format(**self.ids | ids),
            params=examples | (query or {}),
            json=bodies.get("application/json", {}).get("example"),
            headers={name: value for name, value in headers.items() if value},
        ) as response:
            if not response.is_success:
                response.read()
            return response

    def stored(self):
        return [
            self.service.sql(
                f"SELECT * FROM {table} WHERE campaign_id = %s ORDER BY 1, 2", self.ids["campaign_id"]
            )
            for table in ("campaigns", "tokens", "invitations", "maps", "webhooks")
        ]


@pytest.fixture(scope="module")
def tables(service):
    with Listener() as listener:
        ours, theirs = Table(service, listener), Table(service, listener)
        before = ours.stored(), theirs.stored()
        yield ours, theirs
        assert (ours.stored(), theirs.stored()) == before
        assert listener.unread.empty()


def test_the_table_covers_the_document_and_agrees_with_it():
    assert {name: set(each["x-roles"] or ["anyone"]) for name, each in OPERATIONS.items()} == ALLOWED


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_admits_its_roles_and_no_one_else(tables, name):
    (ours, theirs), operation, allowed = tables, OPERATIONS[name], ALLOWED[name]
    if allowed == {"anyone"}:
        assert ours.call(operation, None).status_code in (200, 404)
        return
    for caller in ("nobody", "revoked", "forged"):
        assert_problem(ours.call(operation, ours.tokens[caller]), 401)
    for role in ROLES:
        _try_role(ours, operation, ours.tokens[role], role in allowed)
    for role, member in ours.members.items():
        _try_role(ours, operation, ours.tokens["gm"], role in allowed, member)
    _try_role(ours, operation, ours.tokens["player"], False, ours.members["gm"])
    _try_role(ours, operation, ours.tokens["gm"], False, theirs.members["gm"])
    # An offer's id names nothing that is stored.
    for position, parameter in enumerate(re.findall(r"{(?!offer)(\w+_id)}", operation["path"])):
        for role in ROLES[1:] if position == 0 else ["gm"]:
            foreign = ours.call(operation, ours.tokens[role], **{parameter: theirs.ids[parameter]})
            unknown = ours.call(operation, ours.tokens[role], **{parameter: NEVER_EXISTED})
            assert assert_problem(foreign, 404) == unknown.json()
    if "{campaign_id}" in operation["path"]:
        assert_problem(ours.call(operation, theirs.tokens["gm"]), 404)


def _try_role(table, operation, token, allowed, acting_as=None):
    call = partial(table.call, operation, token, acting_as=acting_as)
    if not allowed:
        assert_problem(call(), 403)
    elif operation["method"] == "GET":
        assert call().status_code in (200, 404, 409, 422)
    else:
        # Only a caller who has been let in is told of a bad query, and then nothing is changed.
        assert_problem(call({"unheard_of": 1}), 422, "unheard_of")
