"""Webhooks."""

from tests.support.listeners import Listener, add_webhook


def tour(gm):
    with Listener() as listener:
        hook = add_webhook(gm, listener, name="The wiki")
        gm.add_character("Teasel")
        listener.next()
        hook.post("test")
        hook.post("resume")
        hook.get()
        gm.get("webhooks")
        hook.delete("")
