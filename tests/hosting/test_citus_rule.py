"""The rule that lets Citus run the service, held on plain PostgreSQL: a statement is about one campaign."""

import json
import re

import pytest

from api.store.citus import DISTRIBUTED
from tests.hosting.servers import server
from tests.support.recording import record_tours
from tests.support.services import Service, cairnway, sql

LOCAL = {"alembic_version", "invitations", "pairing_guesses"}
SPANNING = (["campaigns"], ["campaigns", "webhooks"])
CONDITIONS = ("Index Cond", "Recheck Cond", "Filter")


@pytest.fixture(scope="module")
def watched():
    """A server that has run every operation, and logged the plan of each statement, a function's too."""
    with server() as running:
        assert cairnway(running.url, "migrate").returncode == 0
        settings = {"log_min_duration": 0, "log_format": "json", "log_nested_statements": "on"}
        sql(running.url, "ALTER ROLE postgres SET session_preload_libraries = auto_explain")
        # So that a plan shows its parameters' values.
        sql(running.url, "ALTER ROLE postgres SET plan_cache_mode = force_custom_plan")
        for name, value in settings.items():
            sql(running.url, f"ALTER ROLE postgres SET auto_explain.{name} = {value}")
        with Service(running.url) as service:
            record_tours(service)
        yield running


def nodes(plan):
    yield plan
    for child in plan.get("Plans", ()):
        yield from nodes(child)


def breaks_the_rule(plan):
    """Only plain reads of heads, alone or with their webhooks, may span campaigns."""
    touching = [node for node in nodes(plan) if node.get("Relation Name") in DISTRIBUTED]
    scans = [node for node in touching if node["Node Type"] != "ModifyTable"]
    conditions = (" ".join(node.get(key, "") for key in CONDITIONS) for node in scans)
    campaigns = {next(iter(re.findall(r"campaign_id = '(\w+)'", each)), None) for each in conditions}
    locks = any(node["Node Type"] in ("LockRows", "ModifyTable") for node in nodes(plan))
    if sorted(node["Relation Name"] for node in touching) in SPANNING and not locks:
        return False
    return None in campaigns or len(campaigns) > 1


def plans_in(log):
    for found in re.finditer(r"plan:\n\t(\{.*?\n\t\})\n", log, re.DOTALL):
        yield json.loads(found[1])


def test_every_statement_on_a_distributed_table_names_one_campaign(watched):
    plans = list(plans_in(watched.log.read_text()))

    touched = {node.get("Relation Name") for each in plans for node in nodes(each["Plan"])}
    assert touched >= set(DISTRIBUTED)
    assert {each["Query Text"] for each in plans if breaks_the_rule(each["Plan"])} == set()


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT FROM campaigns WHERE campaign_id IN ('a', 'b') FOR UPDATE",
        "SELECT FROM commits WHERE stream_id = 'a'",
        "DELETE FROM leases WHERE expires_at < now()",
        "SELECT FROM maps, tokens WHERE maps.campaign_id = 'a' AND tokens.campaign_id = 'b'",
    ],
)
def test_the_check_catches_a_statement_that_does_not(watched, statement):
    [([explained],)] = sql(watched.url, f"EXPLAIN (FORMAT JSON) {statement}")

    assert breaks_the_rule(explained["Plan"])


def test_every_table_can_be_distributed_by_campaign_or_is_known_to_stay_on_the_coordinator(watched):
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    keys = """SELECT indrelid::regclass::text, attname FROM pg_index
              JOIN pg_attribute ON (attrelid, attnum) = (indrelid, indkey[0]) WHERE indisunique"""
    hindrances = "SELECT tgname FROM pg_trigger UNION SELECT sequencename FROM pg_sequences"

    assert {table for (table,) in sql(watched.url, tables)} == {*DISTRIBUTED, *LOCAL}
    assert {key for key in sql(watched.url, keys) if key[0] in DISTRIBUTED} == {
        (table, "campaign_id") for table in DISTRIBUTED
    }
    assert sql(watched.url, hindrances) == []
