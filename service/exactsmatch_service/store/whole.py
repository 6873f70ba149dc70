"""The parts of the store, put together. Each process that uses the store has one of these."""

from ..schema.settings import Settings
from .database import Database
from .documents import Documents
from .jobs import Jobs
from .references import References


class Store:
    """The documents, references and jobs of one data folder."""

    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings["data_dir"])
        self.documents = Documents(self.database, settings["max_stored_mb_each"] << 20)
        self.references = References(self.database, self.documents)
        self.jobs = Jobs(self.database, self.documents, settings)

    def needs_tidying(self) -> bool:
        """Whether there is anything for `tidy` to do."""
        return bool(self.jobs.expired()) or self.documents.has_garbage()

    def tidy(self) -> None:
        """Delete the jobs that have expired, and what deleted things have left behind."""
        self.documents.sweep()
        while expired := self.jobs.expired():
            for job_id in expired:
                self.jobs.delete(job_id)
            self.documents.sweep()
