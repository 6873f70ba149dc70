"""Each person's share of the requests, bytes and threads that the server holds at one time."""

from collections import Counter, defaultdict
from contextlib import ExitStack

from anyio import CapacityLimiter

from ..schema.problems import ServiceError

MOST_REQUESTS, MOST_REQUESTS_EACH = 4096, 256
THREADS_EACH = 2
LARGEST_BODIES, LARGEST_BODIES_EACH = 16, 2
# A body up to this size stays in memory, and the number of requests is its only bound.
SMALL_BYTES = 65_536


class Share:
    """A limited amount of something, in all and for one person. For the event loop only."""

    def __init__(self, most: int, most_each: int, refusal: str) -> None:
        self._most, self._most_each, self._refusal = most, most_each, refusal
        self._held: Counter[str] = Counter()
        self._total = 0

    def check(self, person: str, amount: int) -> None:
        """Refuse, unless this much more is left for the person and in all."""
        if self._held[person] + amount > self._most_each:
            raise ServiceError(429, self._refusal)
        if self._total + amount > self._most:
            raise ServiceError(503, "the server is full", 5)

    def add(self, person: str, amount: int) -> None:
        """Count an amount as held, or as given back if it is negative."""
        self._held[person] += amount
        self._total += amount


class Shares:
    """The server's limited amounts."""

    def __init__(self, largest_body: int) -> None:
        self.requests = Share(
            MOST_REQUESTS,
            MOST_REQUESTS_EACH,
            f"you have {MOST_REQUESTS_EACH} requests under way already",
        )
        self.threads: defaultdict[str, CapacityLimiter] = defaultdict(
            lambda: CapacityLimiter(THREADS_EACH)
        )
        each = self.bytes_each = LARGEST_BODIES_EACH * largest_body
        self.bytes = Share(
            LARGEST_BODIES * largest_body,
            each,
            f"your uploads and downloads under way may hold {each >> 20:,} MiB together",
        )


class Holding(ExitStack):
    """What one request holds. All of it is given back when the request ends."""

    def __init__(self, shares: Shares, person: str) -> None:
        super().__init__()
        shares.requests.check(person, 1)
        shares.requests.add(person, 1)
        self._shares, self._person, self._bytes = shares, person, 0
        self.threads = shares.threads[person]
        self.callback(self._give_back)

    def add_upload(self, size: int) -> None:
        """Count more bytes of the request's body, or refuse them."""
        self._shares.bytes.check(self._person, size)
        self._add(size)

    def add_answer(self, size: int) -> None:
        """An answer may be larger than a share, so it only needs the share not to be used up."""
        self._add(-self._bytes)  # the upload is gone by now
        self._shares.bytes.check(self._person, 1)
        self._add(min(size, self._shares.bytes_each))

    def _add(self, size: int) -> None:
        self._shares.bytes.add(self._person, size)
        self._bytes += size

    def _give_back(self) -> None:
        self._add(-self._bytes)
        self._shares.requests.add(self._person, -1)
