"""The address rule, as a function of a resolver's answer. Nothing here opens a socket."""

from ipaddress import ip_address, ip_network

import pytest

from api.service.webhooks.addresses import Target, permitted, target_of
from api.settings import Settings, SettingsError
from domain.errors import Invalid

PUBLIC = "93.184.216.34"
NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 127.0.0.1 127.8.9.1 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 169.254.169.254
    168.63.129.16 192.0.0.192 192.0.2.1 192.88.99.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fec0::1 fd00:ec2::254 ff0e::1 2001:db8::1 3fff::1 ::10.0.0.1 ::ffff:0:10.0.0.1
    ::ffff:127.0.0.1 ::ffff:169.254.169.254 64:ff9b::10.0.0.1 64:ff9b::127.0.0.1 64:ff9b:1::93.184.216.34
    2002:7f00:1:: 2002:a9fe:a9fe::1 2001:0:5db8:d822::f5ff:fffe
"""


@pytest.mark.parametrize("answer", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused(answer):
    with pytest.raises(Invalid, match="public address"):
        permitted([answer], [], secure=True)


@pytest.mark.parametrize("answer", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}", "2002:5db8:d822::1"])
def test_a_public_address_is_permitted_by_https_alone(answer):
    assert permitted([answer], [], secure=True) == [ip_address(answer)]
    with pytest.raises(Invalid, match="HTTPS"):
        permitted([answer], [ip_network("10.0.0.0/8")], secure=False)


def test_of_mixed_answers_only_the_public_ones_are_used():
    assert permitted(["10.0.0.1", f"::ffff:{PUBLIC}", "::1"], [], secure=True) == [ip_address(PUBLIC)]


@pytest.mark.parametrize("secure", [True, False])
def test_the_host_allows_just_the_networks_that_it_lists(secure):
    allowed = Settings(webhook_networks="127.0.0.1, 10.1.0.0/16").allowed_networks
    answers = ["127.0.0.2", "::1", "10.2.0.1", "64:ff9b::10.1.0.1", "10.1.2.3", "::ffff:127.0.0.1"]

    assert list(map(str, permitted(answers, allowed, secure=secure))) == ["10.1.2.3", "127.0.0.1"]


@pytest.mark.parametrize("networks", ["localhost", "10.0.0.1/8"])
def test_a_setting_that_is_no_network_is_named(networks):
    with pytest.raises(SettingsError, match=f"CAIRNWAY_WEBHOOK_NETWORKS .*{networks}"):
        _ = Settings(webhook_networks=networks).allowed_networks


def test_a_url_gives_its_host_port_and_path():
    assert target_of("https://Example.com?a=b#c") == Target(True, "example.com", 443, "Example.com", "/?a=b")
    assert target_of("http://[::1]:81/a%20b") == Target(False, "::1", 81, "[::1]:81", "/a%20b")


@pytest.mark.parametrize(
    "url",
    [
        *("hush.example/a", "ftp://hush.example", "file:///hush", "https:///hush", "https://[hush"),
        *(
            "https://hush.example:0",
            "https://hush.example:99999",
            "https://hush..example",
            "https://a:hush@b.example",
        ),
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(url):
    with pytest.raises(Invalid) as refusal:
        target_of(url)

    assert (refusal.value.pointer, "hush" in str(refusal.value)) == ("/url", False)
