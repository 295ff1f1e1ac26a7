"""A line for chat for each event of dice, tables, checks and weather."""

from domain.events import Handlers
from domain.journey.state import J, Journey, find_result
from domain.journey.travel import events
from domain.journey.wording import faces_text, listed, sentence

_EFFECTS = {
    "tell_everyone": "Everyone is told.",
    "rumour": "It is handed out as a rumour.",
    "lost": "The company gets lost.",
    "encounter": "An encounter begins.",
}


def narrate_travel(narration: Handlers[J, str]) -> None:
    narration.on(events.DiceCounted)(_counted)
    narration.on(events.SecretDiceCounted)(_counted)
    narration.on(events.TableRead)(lambda _, e: f"{e.table}: {sentence(e.text) or 'nothing.'}")
    narration.on(events.SecretTableRead)(lambda _, e: f"{e.table}: {_parts(e.text, e.notes) or 'nothing.'}")
    narration.on(events.CheckRolled)(_check_rolled)
    narration.on(events.ResultGiven)(_result_given)
    narration.on(events.ResultVetoed)(
        lambda journey, e: f"The GM vetoes the result of {find_result(journey, e.result).occasion.check}."
    )
    narration.on(events.Happened)(lambda _, e: sentence(e.text))
    narration.on(events.HappeningWithdrawn)(
        lambda _, e: f"The GM sets that aside{f': {sentence(e.text)}' if e.text else '.'}"
    )
    narration.on(events.WeatherRead)(_weather_read)
    narration.on(events.WeatherChanged)(_weather_changed)
    narration.on(events.WeatherOverruled)(overruled_line)


def overruled_line(state: object, event: events.WeatherOverruled) -> str:
    ruling = event.ruling
    what = f"the weather{f' of {ruling.region}' if ruling.region else ''} on {event.on}"
    return (
        f"The GM sets {what}: {ruling.weather}." if ruling.weather else f"The GM leaves {what} to the dice."
    )


def _counted(journey: Journey, event: events.DiceCounted | events.SecretDiceCounted) -> str:
    return f"{event.notation} comes to {event.total:,}."


def _parts(text: str, notes: str) -> str:
    return " ".join(filter(None, (sentence(text), notes and f"For the GM: {sentence(notes)}")))


def _check_rolled(journey: Journey, event: events.CheckRolled) -> str:
    die = event.dice[0]
    outcome = "it comes up" if die.face <= event.chance else "nothing"
    return f"{event.label}, at {event.chance} in {die.sides}: a {die.face}, so {outcome}."


def _result_given(journey: Journey, event: events.ResultGiven) -> str:
    result = event.result
    said = (_parts(result.text, result.notes), _EFFECTS.get(result.effect, ""), result.remark)
    return f"{result.occasion.check}: {' '.join(filter(None, said)) or 'it has come up.'}"


def _weather_read(journey: Journey, event: events.WeatherRead) -> str:
    shown = faces_text(event) or "as the GM has ruled"
    return f"{event.label}{f' in {event.region}' if event.region else ''}: {shown}."


def _weather_changed(journey: Journey, event: events.WeatherChanged) -> str:
    weather = event.weather
    if weather is None:
        return "The weather no longer counts."
    lead = "The weather turns" if journey.weather else "The weather"
    changes = list(journey.weather_means(weather))
    said = (weather.name, weather.text, f"It means {listed(changes)}" if changes else "")
    return f"{lead}: {' '.join(filter(None, map(sentence, said)))}"
