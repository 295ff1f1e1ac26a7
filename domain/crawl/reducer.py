"""How a crawl's events become a state, and lines for chat."""

from domain.crawl.fold import FOLD
from domain.crawl.narration import NARRATION
from domain.crawl.state import CrawlJourney
from domain.journey.play import Play, Reducer

REDUCER = Reducer(CrawlJourney(), FOLD, NARRATION)

CrawlPlay = Play[CrawlJourney]
