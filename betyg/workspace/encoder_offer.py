"""The encoder as the page offers it: asked for once, and downloaded while she grades on."""

from threading import Event, Lock, Thread
from typing import Any

from betyg.wording import Phrases
from betyg.wording.errors import UserError, message_of
from betyg.wording.messages import Message
from featurizer.errors import FeaturizerError
from featurizer.representations.encoder import hub, source

ENCODER = "default"


class DownloadCancelled(Exception):
    pass


class EncoderOffer:
    def __init__(self, *, is_given: bool) -> None:
        """`is_given` if the server was started with an encoder, which leaves nothing to offer."""
        self.is_given = is_given
        self._missing = source.missing_packages()
        self._lock, self._cancelled = Lock(), Event()
        self._download: Thread | None = None
        self._share = 0.0
        self._failure: Message | None = None
        self._is_here: bool | None = None

    def is_usable(self) -> bool:
        """Whether it can be loaded with no download."""
        if self.is_given or self._missing or self._failure:
            return False
        if self._is_here is None:
            self._is_here = source.pending_download(ENCODER) is None
        return self._is_here

    @property
    def is_downloading(self) -> bool:
        return bool(self._download and self._download.is_alive()) and not self._cancelled.is_set()

    def described(self, wanted: bool | None, may_choose: bool, say: Phrases) -> dict[str, Any]:
        """`wanted` is her answer so far."""
        holds = {
            "unavailable": self.is_given or not may_choose,
            "missing": self._missing,
            "off": wanted is False,
            "downloading": self.is_downloading,
            "failed": self._failure,
            "on": wanted and self.is_usable(),
        }
        state = next((state for state, is_so in holds.items() if is_so), "offer")
        problem = Message("encoder.missing_extra", packages=self._missing) if self._missing else self._failure
        return {
            "state": state,
            "name": hub.DEFAULT_NAME,
            "megabytes": round(sum(hub.DEFAULT_SIZES) / 1e6),
            "share": self._share,
            "text": problem.say(say.language) if problem else "",
        }

    def start(self) -> None:
        if self._missing:
            raise UserError("encoder.missing_extra", packages=self._missing)
        with self._lock:
            self._failure = self._is_here = None
            if not self.is_downloading and not self.is_usable():
                self._share, self._cancelled = 0.0, Event()
                arguments = (self._download, self._cancelled)
                self._download = Thread(target=self._fetch, args=arguments, daemon=True)
                self._download.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def fail(self, error: Exception) -> None:
        self._failure = message_of(error)

    def _fetch(self, earlier: Thread | None, cancelled: Event) -> None:
        def progress(fetched: int, total: int) -> None:
            if cancelled.is_set():
                raise DownloadCancelled
            self._share = fetched / max(total, 1)

        if earlier:
            earlier.join()
        try:
            source.find_encoder(ENCODER, download=True, progress=progress)
            self._is_here = True
        except DownloadCancelled:
            pass
        except FeaturizerError as error:
            self.fail(error)
