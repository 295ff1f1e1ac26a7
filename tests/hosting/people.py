"""What the tests of seats share, over HTTP, on the page and in Foundry."""

# In a browser, cuts short the client's pauses between its tries.
HURRY = """() => {
    const real = setTimeout;
    window.setTimeout = (then, ms) => real(then, ms >= 250 && ms <= 2000 ? 10 : ms);
}"""


def names_in(gm):
    return [each["name"] for each in gm.all("tokens")]


def dressed_up(code):
    """As a chat program might pass it on."""
    inside = code.lower().replace("-", "\N{NO-BREAK SPACE}\N{EN DASH}\N{ZERO WIDTH SPACE} ")
    return f"`\N{LEFT DOUBLE QUOTATION MARK}{inside}\N{RIGHT DOUBLE QUOTATION MARK}`"
