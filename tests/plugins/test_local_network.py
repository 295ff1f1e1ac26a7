"""Chromium's real block on a public page that calls a local service. Only its idea of one port is changed."""

from tests.hosting.people import HURRY
from tests.plugins.sites import serving
from tests.support.browser import find_chromium

CALL = """async (url) => {
    const { Client } = await import("/cairnway.js");
    return new Client(url).get("/v1/me").catch((error) => `${error.status} ${error.message}`);
}"""


def test_a_public_page_is_told_why_it_cannot_reach_a_local_service(browser, service):
    files = {
        "/index.html": b"<!doctype html>",
        "/cairnway.js": service.http.get("/web/client/cairnway.js").content,
    }
    with serving(files) as site:
        port = site.server_port
        switches = [
            "--no-proxy-server",
            "--disable-gpu",
            "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            f"--ip-address-space-overrides=127.0.0.1:{port}=public",
            f"--unsafely-treat-insecure-origin-as-secure=http://secure.test:{port}",
        ]
        with browser.browser_type.launch(
            executable_path=find_chromium(whole=True), args=switches
        ) as chromium:

            def call(host, *permissions):
                with chromium.new_context() as context:
                    context.grant_permissions(permissions)
                    page = context.new_page()
                    page.goto(f"http://{host}:{port}/index.html")
                    page.evaluate(HURRY)
                    return page.evaluate(CALL, service.url)

            assert "open this one by HTTPS" in call("plain.test")
            assert "Allow local network access" in call("secure.test")
            assert call("secure.test", "local-network-access").startswith("401")
