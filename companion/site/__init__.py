"""The web app that runs on a tablet alone: what builds it, and what runs inside its workers."""


class SiteError(Exception):
    """The site can't be written. The message says why, and what to do."""
