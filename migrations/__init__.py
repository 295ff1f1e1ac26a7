"""The database schema, as alembic revisions."""

# Lets a start on a current database skip importing alembic. A test holds it to the latest revision.
HEAD = "0005"
