"""Campaigns' state, cached. The two ways to it, `read` and `write`, each prove the cache current."""

from api.service.repository.loaded import (
    LoadedJourney,
    LoadedStream,
    LoadedWorld,
    LoadedWorldRecord,
    context_for,
)
from api.service.repository.reading import CampaignReader
from api.service.repository.repository import CampaignWriter, Repository
from api.service.repository.writing import PendingAppend, Written

__all__ = [
    "CampaignReader",
    "CampaignWriter",
    "LoadedJourney",
    "LoadedStream",
    "LoadedWorld",
    "LoadedWorldRecord",
    "PendingAppend",
    "Repository",
    "Written",
    "context_for",
]
