"""What can go wrong with an encoder, in a form that the application can say in the user's language."""

from featurizer.errors import FeaturizerError


class EncoderError(FeaturizerError):
    """`name` is that of a phrase in the catalogue's topic `encoder`, which takes these values."""

    def __init__(self, english: str, name: str = "", /, **values: object) -> None:
        super().__init__(english)
        self.code, self.values = f"encoder.{name}", values
