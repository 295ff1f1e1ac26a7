import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from api.service.pairing import MAX_INVITATIONS, WRONG_GUESSES
from tests.hosting.people import dressed_up
from tests.support.scenes import assert_problem
from tests.support.services import Service
from tests.support.sockets import new_address


def pair(service, code, address=None, key=""):
    """As if through a proxy on loopback, which is trusted, so that tests do not share a count of guesses."""
    headers = {"X-Forwarded-For": address or new_address(), "Idempotency-Key": key}
    return service.http.post("/v1/pair", json={"code": code}, headers=headers)


@pytest.fixture
def code(gm):
    return gm.post("invitations", {"name": "Ana"})["code"]


def test_a_code_is_traded_for_the_token_that_the_gm_described(scene, other):
    invitation = scene.campaign.post("invitations", {"name": "Ben", "characters": [scene.bram]})

    paired = pair(other, invitation["code"]).json()

    assert scene.campaign.holding(paired.pop("token")).get("/v1/me") | {"chat_id": None} == paired | {
        "via": None
    }
    assert (paired["name"], paired["role"], paired["characters"]) == ("Ben", "player", [scene.bram])
    assert scene.campaign.all("invitations") == []


def test_a_code_may_be_typed_loosely(service, code):
    assert pair(service, f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')} ").is_success


def test_a_code_is_taken_with_any_spaces_dashes_or_quotes(service, code):
    assert pair(service, f"\t{dressed_up(code)}\r\n").is_success


def test_the_admin_invites_a_gm_by_name(service, gm):
    invitation = gm.holding(service.admin.token).post("invitations", {"name": "Ana", "role": "gm"})

    paired = pair(service, invitation["code"]).json()

    assert (paired["campaign_id"], paired["name"], paired["role"]) == (gm.id, "Ana", "gm")


def test_a_code_is_not_stored(service, code):
    assert code.replace("-", "") not in str(service.sql("SELECT * FROM invitations"))


def test_a_code_works_once_however_many_race_for_it(service, other, code):
    with ThreadPoolExecutor(6) as threads:
        statuses = Counter(threads.map(lambda each: pair(each, code).status_code, [service, other] * 3))

    assert statuses == {201: 1, 404: 5}


def test_an_expired_code_is_like_one_that_never_was(service, gm, code):
    service.sql("UPDATE invitations SET expires_at = now() WHERE campaign_id = %s", gm.id)

    assert assert_problem(pair(service, code), 404) == pair(service, "AAAAA-AAAAA").json()


def test_a_cancelled_code_does_not_work(service, gm, code):
    [invitation] = gm.all("invitations")

    assert gm.request("DELETE", f"invitations/{invitation['id']}").status_code == 204

    assert_problem(pair(service, code), 404)


def test_a_revoked_gm_cannot_come_back_by_a_code_that_they_kept(service, gm):
    rival = gm.admit("Rival", role="gm")
    kept = rival.post("invitations", {"name": "Rival again", "role": "gm"})["code"]

    gm.request("DELETE", f"tokens/{rival.get('/v1/me')['id']}")

    assert_problem(pair(service, kept), 404)


def test_a_repeated_invitation_has_the_same_code(gm):
    first, second = (
        gm.request("POST", "invitations", {"Idempotency-Key": "k"}, json={"name": "Ana"}) for _ in range(2)
    )

    assert (second.status_code, second.json()) == (201, first.json())
    assert len(gm.all("invitations")) == 1


def test_a_pairing_whose_reply_was_lost_is_repeated_only_with_its_key(service, other, code):
    key = secrets.token_hex(16)

    first = pair(service, code, key=key).json()

    assert pair(other, code, key=key).json() == first
    assert_problem(pair(other, code, key=secrets.token_hex(16)), 404)


def test_a_key_that_could_be_guessed_does_not_repeat_a_pairing(service, code):
    assert [pair(service, code, key="1").status_code for _ in range(2)] == [201, 404]


def test_guesses_are_counted_across_instances_and_lock_out_the_guesser_alone(service, other, code):
    network = new_address().removesuffix("1")

    def guess(number):
        return pair([service, other][number % 2], "AAAAA-AAAAA", f"{network}{number + 1}").status_code

    with ThreadPoolExecutor(6) as threads:
        assert Counter(threads.map(guess, range(WRONG_GUESSES + 5))) == {404: WRONG_GUESSES, 429: 5}

    refusal = pair(service, code, f"{network}1")
    assert_problem(refusal, 429, "wrong codes")
    assert 0 < int(refusal.headers["retry-after"]) <= 60
    assert pair(service, code).status_code == 201


def test_a_guesser_is_let_in_again_after_the_window(service, code):
    address = new_address()
    assert [pair(service, "A", address).status_code for _ in range(WRONG_GUESSES + 1)][-1] == 429

    service.sql("UPDATE pairing_guesses SET until = now()")

    assert pair(service, code, address).status_code == 201


def test_only_a_trusted_proxy_can_say_where_a_guess_came_from(database):
    with Service(database, trusted_proxies="192.0.2.1") as service:
        statuses = [pair(service, "AAAAA-AAAAA").status_code for _ in range(WRONG_GUESSES + 1)]

    assert statuses == [404] * WRONG_GUESSES + [429]


def test_open_invitations_are_limited(gm):
    for _ in range(MAX_INVITATIONS):
        gm.post("invitations", {"name": "Ana"})

    assert_problem(gm.request("POST", "invitations", json={"name": "Ana"}), 409, "cancel one")
