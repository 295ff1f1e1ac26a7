import shutil

import pytest

from tests.support.pages import Block, run_blocks, run_page
from tests.support.services import Service, environment

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("bash", "curl", "jq"))), reason="the guides need bash, curl and jq"
)


def test_the_guide_to_audit_undo_and_amendment_prints_what_it_says(service, tmp_path):
    run_page("docs/audit.md", tmp_path, environment(service.database_url) | {"URL": service.url})

    assert "Whittles a spoon." in (tmp_path / "record.csv").read_text(encoding="utf-8")


def test_the_guide_to_two_parties_in_one_world_prints_what_it_says(service, tmp_path):
    assert (
        len(
            run_page(
                "docs/two-parties.md", tmp_path, environment(service.database_url) | {"URL": service.url}
            )
        )
        == 6
    )


def test_the_commands_on_the_export_page_make_two_copies(database, tmp_path):
    with Service(database) as service:
        gm = service.admin.create_campaign("Over the Fells")
        variables = {"URL": service.url, "C": service.url + gm.base, "TOKEN": gm.token}

        run_page("docs/export.md", tmp_path, environment(database) | variables)

        assert [each["name"] for each in service.admin.all("/v1/campaigns")] == ["Over the Fells"] * 3


@pytest.mark.parametrize("block", [Block("false | cat\n", None), Block("echo one two\n", "one … three\n")])
def test_a_page_that_fails_or_prints_something_else_is_caught(block, tmp_path):
    with pytest.raises(AssertionError):
        run_blocks([block], tmp_path, {})
