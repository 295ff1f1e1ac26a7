"""The application as it is built, for tests that read its routes. It is never started here."""

from api.app import create_app
from api.routes.openapi.operations import operations_of
from api.service.services import Services
from api.settings import Settings

APP = create_app(Services(Settings()))
OPERATIONS = operations_of(APP)
