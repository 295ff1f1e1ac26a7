"""A campaign: its settings, its characters, its plans and tables, and the list of its journeys and worlds."""

from domain.campaign.characters import MAX_CHARACTERS, CharacterPatch, Roster, save_character
from domain.campaign.listings import MAX_WORLDS, JourneyOpened, WorldOpened
from domain.campaign.plans import save_plan
from domain.campaign.state import (
    REDUCER,
    Campaign,
    CampaignConfigured,
    CampaignSettings,
    CharacterProfile,
    Draft,
    Listing,
)
from domain.campaign.tables import save_tables

__all__ = [
    "MAX_CHARACTERS",
    "MAX_WORLDS",
    "REDUCER",
    "Campaign",
    "CampaignConfigured",
    "CampaignSettings",
    "CharacterPatch",
    "CharacterProfile",
    "Draft",
    "JourneyOpened",
    "Listing",
    "Roster",
    "WorldOpened",
    "save_character",
    "save_plan",
    "save_tables",
]
